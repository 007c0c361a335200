// C and C++ as they are written, before the preprocessor has run.
import type { Node } from "../../syntax/tree.js";
import { blank } from "../../syntax/nodes.js";
import { padded, respelt, type Respelling } from "../../syntax/respelling.js";
import { withoutConditionals } from "../conditionals.js";
import { withoutMacros } from "./macros.js";

const ARGUMENTS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]{0,400}\)){0,400}\)){0,800}\)`;

/** The annotations of Unreal, Qt and Linux, which may also stand in an enum, a label or a cast. */
const ANNOTATIONS = new RegExp(
  [
    String.raw`\b(?:U(?:CLASS|STRUCT|ENUM|INTERFACE|FUNCTION|PROPERTY|DELEGATE|PARAM|META)|GENERATED_\w*BODY|Q_(?:PROPERTY|ENUM|FLAG|CLASSINFO|INTERFACES|PLUGIN_METADATA|UNUSED|DISABLE_COPY\w*|DECLARE_\w+)) ?${ARGUMENTS}`,
    String.raw`\bQ_(?:OBJECT|GADGET|SLOTS)\b|\bslots(?=:)(?<=(?:public|protected|private) slots)`,
    String.raw`\b(?:emit|Q_EMIT)(?= +\w+(?: ?\(|->|\.|::))`,
    String.raw`\b__(?:user|iomem|maybe_unused|force|rcu|percpu)\b`,
    String.raw`(?<=\b(?:class|struct|union) (?:\w{1,40} )?)(?:alignas ?${ARGUMENTS}|\[\[[^\]\n]{0,200}\]\])`,
    // Alone on its line, as `BEGIN_NAMESPACE` is.
    String.raw`^[A-Z][A-Z0-9]*_[A-Z0-9_]+$`,
  ].join("|"),
  "gm",
);

/** `#define ACTION(name) int name(void)`: a macro that is the head of the function which it is given the name of. */
const HEAD_MACRO = /^#[ \t]*define[ \t]+(\w+)\((\w+)\)(?:[ \t]|\\\n)+\w[\w *]*[ *]\2 ?\([^;{}]*?\)$/gm;

/** `ACTION(ring) {` becomes `T      ring(){`. */
function withHeadsExpanded(text: string): string {
  const macros = Array.from(text.matchAll(HEAD_MACRO), ([, name]) => name);
  if (macros.length === 0) return text;
  const use = new RegExp(String.raw`(?<=^(?:static )?)((?:${macros.join("|")})\()(\w+)\)\s(?=\s*\{)`, "gm");
  return text.replace(use, (_, macro: string, name: string) => `${"T".padEnd(macro.length)}${name}()`);
}

/** The grammar skips the spaces after an empty macro, and its line's end with them, so the next line would be its body. */
const withEmptyMacrosEnded = (text: string): string =>
  text.replace(
    /^([ \t]*#[ \t]*define[ \t]+\w+(?:\([^()\n]*\))?)([ \t]*)[ \t]$/gm,
    (_, head: string, gap: string) => head + gap + (gap ? "0" : "\r"),
  );

export const withoutMacroNoise = (text: string): string =>
  withoutMacros(withHeadsExpanded(withEmptyMacrosEnded(withoutConditionals(text))).replace(ANNOTATIONS, blank));

export const MISREAD: readonly Respelling[] = [
  // Outside its class, a defaulted constructor is read as an assignment.
  [/= default;(?<=::~?\w+ ?\(\) = default;)/g, padded("{}")],
  // Qt's label for signals, and the parameter types by which it names a signal or a slot.
  [/\b(?:SIGNAL|SLOT) ?\(\w+ ?\([^()]+/g, (call) => call.replace(/[^(]*$/, blank)],
  [/\b(?:signals|Q_SIGNALS)(?=:(?!:))(?<=^[ \t]*\w+)/gm, padded("public")],
];

const UNKNOWN: readonly Respelling[] = [
  // The pointer in `new Item*[n]`, and the width of a bit field that has a value.
  [/\*{1,4}(?=\[)(?<=\bnew [\w: ]{1,80}\*{1,4})|: \d+(?= ?(?:\{\w*\}|= \w+);)(?<=\w ?: \d+)/g, blank],
  // A macro that stands for a part of a string, for `constexpr` or for a template parameter.
  [/(?<=" )(?:PRI|SCN)\w+|(?<=\bif )[A-Z]\w+(?= \()/g, blank],
  [new RegExp(String.raw`\b[A-Z]+_[A-Z_]+(?<="\s{1,40}\w+)(?<!^[ \t]*#.{0,300}\s{1,40}\w+)${ARGUMENTS}`, "gm"), blank],
  [new RegExp(String.raw`\b[A-Z]+_[A-Z_]+(?<=(?:template ?<|,)\s{0,40}\w+)${ARGUMENTS}(?=>)`, "g"), padded("int")],
  // A macro that stands for a type or for a loop's head, or that takes an operator or nothing.
  [/\([\w ]*,[\w ,*]*\)(?<=\b[A-Z][A-Z_\d]{2,}\([^()]*\))(?=[ \t]+\**\w+\s*[;=[])/g, blank],
  [
    new RegExp(
      String.raw`^[ \t]+\w{0,40}(?:for_?each|FOR_?EACH)\w{0,40} ?${ARGUMENTS}(?: |\n(?=[ \t]))(?=\s*[\w{*(])`,
      "gm",
    ),
    (head) => `${head.slice(0, -1)};`,
  ],
  [/(?<=, )[<>=!]=?(?=\))|(?<=\w,) (?=,)/g, padded("0")],
  // A comment ends a macro's body too soon.
  [/^[ \t]*#[ \t]*define(?:.*\\\n)*.*/gm, (macro) => macro.replace(/\/\*.*?\*\//g, blank)],
];

export const retry = (text: string, root: Node): string => (root.treeHasError ? respelt(text, UNKNOWN) : text);
