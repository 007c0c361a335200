// The tree-sitter grammar knows no constructors, enums, traits or generic methods, so braces and heads are scanned.
import type { ScanGrammar, ScannedDefinition, TextSpan } from "../../syntax/grammar.js";
import { blank, holdsMembers } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";

const NOT_CODE =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?"""|'''[^]*?'''|"(?:\$\{[^{}\n]*\}|[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?<=[=(~,] ?)\/(?:[^/\\\n]|\\.)+\//g;
const PREFIX = String.raw`(?:^|(?<=[{;]))[ \t]*(?:@[\w.]+(?:\([^()\n]*\))? +)*`;
const TYPE = String.raw`(?<typeModifiers>(?:[a-z]+ +){0,4})(?<keyword>class|@?interface|enum|trait|record) +(?<type>\w+)[^{};]{0,400}\{`;
const METHOD = String.raw`(?!(?:return|new|else|throw|assert|println|if|for|while|switch|catch|synchronized)\b)(?<result>(?:[\w<][\w<>[\],.? ]{0,200}(?<=[\w>\]])(?<!\b(?:new|in)) +)?)(?<method>\w+|"[^"\n]*"|'[^'\n]*') *\((?:[^(){};]|\([^()]*\)){0,800}\)(?:\s*throws [\w., ]+)?(?:\s*\{|(?=;? *(?:$|\})))`;
const FIELD = String.raw`(?<fieldType>(?:[a-z]+ +){0,4}(?:def|final|static|boolean|int|long|double|[A-Z][\w.]*(?:<[\w<>[\],.? ]{1,200}>)?(?:\[\])?) +)(?<field>\w+)(?: *= *(?<closure>\{)|(?= *(?:[=;}]|$)))`;
const TOKEN = new RegExp(`${PREFIX}(?:${TYPE}|${METHOD}|${FIELD})|[{}]`, "dgm");
const KINDS: Readonly<Record<string, SymbolKind>> = {
  interface: "interface",
  trait: "interface",
  enum: "enum",
  "@interface": "annotation",
};

type Open = { -readonly [Key in keyof ScannedDefinition]: ScannedDefinition[Key] };

/** In a type's body, any head is a method's. Elsewhere it takes a result type and a body to tell one from a call. */
function kindOf(
  { keyword, result, method, field, fieldType = "", closure }: Partial<Record<string, string>>,
  around: Open | undefined,
  hasBody: boolean,
): SymbolKind | undefined {
  if (keyword) return KINDS[keyword] ?? "class";
  if (field && holdsMembers(around?.kind)) return /static final/.test(fieldType) ? "constant" : "property";
  if (field) return closure && !around ? "function" : undefined;
  if (!around || !holdsMembers(around.kind)) return result && hasBody ? "function" : undefined;
  return method === around.name ? "constructor" : result ? "method" : undefined;
}

/** A constant with its arguments, and the comma after it if another follows. */
const CONSTANT = /(\s*(?:@\w+\s+)*)([A-Z]\w*)(?:\((?:[^()]|\([^()]*\)){0,800}\))?(?: *(,)|(?= *(?:[;{}]|$)))/my;

function constantsOf({ qualifiedName, depth = 0, exported, signatureEnd }: Open, code: string): Open[] {
  const constants: Open[] = [];
  CONSTANT.lastIndex = signatureEnd + 1;
  for (let found = CONSTANT.exec(code); found; found = found[3] ? CONSTANT.exec(code) : null) {
    const { 1: before = "", 2: name = "", index } = found;
    const start = index + before.length;
    const end = start + name.length;
    const place = { start, nameStart: start, signatureEnd: end, end, depth: depth + 1 };
    constants.push({ kind: "enum-member", name, qualifiedName: `${qualifiedName}.${name}`, exported, ...place });
  }
  return constants;
}

export const grammar: ScanGrammar = {
  scan(text) {
    const spans: TextSpan[] = [];
    const code = text.replace(NOT_CODE, (found: string, start: number) => {
      const isComment = /^\/[/*]/.test(found);
      spans.push({ start, end: start + found.length, context: isComment ? "comment" : "string" });
      return isComment ? blank(found) : `"${blank(found.slice(1, -1))}"`;
    });
    const definitions: Open[] = [];
    const open: (Open | undefined)[] = [];
    for (const { 0: token, index, groups = {}, indices } of code.matchAll(TOKEN)) {
      if (token === "}") {
        Object.assign(open.pop() ?? {}, { end: index + 1 });
        continue;
      }
      const hasBody = token.endsWith("{");
      const [from, to] = indices?.groups?.type ?? indices?.groups?.method ?? indices?.groups?.field ?? [];
      const isLocal = groups.field && open.length > 0 && !open.at(-1);
      const kind = from === undefined || isLocal ? undefined : kindOf(groups, open.at(-1), hasBody);
      if (kind && from !== undefined) {
        const name = text.slice(from, to).replace(/^["']|["']$/g, "");
        const around = open.flatMap((each) => each?.name ?? []);
        const [end, exported] = [index + token.length, !/\bprivate\b/.test(code.slice(index, from))];
        const nameStart = from + Number(code[from] === '"');
        definitions.push({
          kind,
          name,
          qualifiedName: [...around, name].join("."),
          depth: around.length,
          exported,
          nameStart,
          start: index,
          signatureEnd: end - Number(hasBody),
          end,
        });
      }
      if (hasBody) open.push(kind && definitions.at(-1));
      if (kind === "enum") definitions.push(...constantsOf(definitions.at(-1)!, code));
    }
    return { definitions, spans };
  },
};
