// Valid Kotlin that the grammar does not know.
import type { Node } from "../../syntax/tree.js";
import { blank, childOfType } from "../../syntax/nodes.js";
import { asName, padded, respelt, type Respelling } from "../../syntax/respelling.js";

/** Round brackets with all that they hold, to a depth. */
const bracketed = (depth: number): string =>
  String.raw`\((?:"(?:[^"\\\n]|\\.)*"|[^()"]${depth > 1 ? `|${bracketed(depth - 1)}` : ""})*\)`;

/** A line break before it ends the class. */
const PRIMARY_CONSTRUCTOR = new RegExp(
  String.raw`\bclass \w+(?:<[^{}()=]{1,400}>)?(?:\s+(?:@[\w.]+(?:${bracketed(2)})?|public|private|protected|internal|actual|//.*(?=\n))){0,8}\s+constructor\(`,
  "g",
);

/** These may give a wrong tree with no error in it. */
export const MISREAD: readonly Respelling[] = [
  // Among arguments, `f<A, B>(c)` is read as two comparisons.
  [/<[A-Z][\w.?]*(?:, [A-Z][\w.?]*)+>(?=\([^)])(?<=[(,]\s{0,40}(?:\w+ = )?[a-z][\w.]{0,80}<[^<]*)/g, blank],
  [PRIMARY_CONSTRUCTOR, (head) => head.replace(/\/\/.*|\n/g, padded(""))],
  [/\bsuspend(?= \{| fun ?\()|\$\$+(?=")|@\w+(?:\([^()\n]*\))?(?=(?: *\/\/.*)?\n *[gs]et\()/g, blank],
  // After a variable, a call of `get` or `set` is read as its accessor.
  [/\b(?:get(?=\((?!\s*\))| *[{<])|set(?=\([^():]*[,"]| *[{<]))/g, asName],
];

const UNKNOWN: readonly Respelling[] = [
  // A name in any script but the Latin one.
  [/(?=\p{L})[\u0100-\ud7ff]/gu, padded("x")],
  // A guard in a `when`.
  [/(?<=^[ \t]*(?:!?is [\w.<>*?, ]{1,200}|[\w.]{1,200}) )if\b(?:[^\n{}]{1,300}?| \(\n[^{}]{1,600}?\))(?= ->)/gm, blank],
  // Context parameters, and the explicit backing field of a property.
  [new RegExp(String.raw`\bcontext${bracketed(2)}(?=\s+(?:[@(]|(?:[a-z]+ )*(?:fun|va[lr]) ))`, "g"), blank],
  [/(?<=\bval [^\n=]{1,200}\s{1,40})field(?:: [^\n=]+)?(?= =)/g, blank],
  [/\?(?=::)|,(?=\s*;)|;(?= *(?:else\b|(?:[a-z]+ )?set\b))/g, blank],
  // An annotation of a function's type, or of an accessor on its line.
  [/(?<=: )@\w+(?= [(A-Z])|@\w+(?= [gs]et\()/g, blank],
  // A raw string may end in a quote.
  [/"{1,3}(?="""(?:[,)]|$))/gm, blank],
  [/(?<=@)all(?=:)/g, padded("get")],
  [/(?<=\bva[lr] )\[[\w, ]+\]/g, (names) => `(${names.slice(1, -1)})`],
  [/(?<== )\[\]/g, padded('""')],
  // A `$` that starts no template.
  [/\$(?="""|\{[^{}\n]*:#?\{|\{[\w.-]+:)/g, asName],
  // Names that are taken for keywords.
  [
    /\b(?:abstract|actual|annotation|const|data|dynamic|enum|expect|external|final|infix|inline|inner|internal|open|operator|override|private|public|sealed|value|where)(?=\??\.|[([]| = )|(?<=[})] )get(?= [\w(])/g,
    asName,
  ],
  [/^[ \t]*(?:in|as|else)[\d_]/gm, (start) => start.replace(/\w/, "_")],
  // A class's last member needs a line break or a semicolon after it.
  [/ (?=\})(?<=\{[^\n]{0,400}\b(?:fun|va[lr]|class|object|init|constructor)\b[^\n]{0,400}[^\s;{] )/g, padded(";")],
];

/** An annotated class may be read as an annotated expression. Without its `@`, each annotation is a statement. */
const TOP_ANNOTATIONS: Respelling = [
  new RegExp(String.raw`^(?:@(?!file:)[\w.]+(?:${bracketed(6)})?\s)+`, "gm"),
  (written) =>
    written
      .replace(/^@/gm, " ")
      .replace(/(?<!\s) @/g, "; ")
      .replace(/ $/, ";"),
];

/** After `Store by cache`, the class's body is read as a lambda that is given to `cache`. So it is shown as `Store(   cache)`. */
function withoutDelegation(text: string, root: Node): string {
  let [shown, copied] = ["", 0];
  for (const delegation of root.descendantsOfType("explicit_delegation")) {
    const [type, call] = [delegation.firstNamedChild, delegation.lastNamedChild];
    const body = childOfType(call, "annotated_lambda");
    if (!type || !call || !body || type.endIndex < copied || text[body.startIndex - 1] !== " ") continue;
    const between = blank(text.slice(type.endIndex + 1, call.startIndex));
    shown += `${text.slice(copied, type.endIndex)}(${between}${text.slice(call.startIndex, body.startIndex - 1)})`;
    copied = body.startIndex;
  }
  return shown + text.slice(copied);
}

export function retry(text: string, root: Node): string {
  const shown = text.includes(" by ") ? withoutDelegation(text, root) : text;
  const isMisread = root.treeHasError || childOfType(root, "annotated_expression", "assignment");
  return isMisread ? respelt(shown, [...UNKNOWN, TOP_ANNOTATIONS]) : shown;
}
