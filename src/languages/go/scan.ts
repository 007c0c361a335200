// What a Go file imports and declares, found without a parser. Where the scan is unsure, it says "may".
import { captures, fileScan, readHead, specifiersIn } from "../../resolve/scans.js";

const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const COMMENT_OR_LITERAL = /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/g;
const COMMENT_OR_DECLARATION = new RegExp(`${COMMENT.source}|(?<=^|\\n)(func|type|var|const)\\b`, "g");
const FUNCTION = /(?:^|;)[ \t]*func\s*(?:\(([^)]*)\)\s*)?([\p{L}\p{N}_]+)/gmu;
const NAMES = /(?:^|[;(])[ \t]*(?:(?:type|var|const)\s+)?([\p{L}\p{N}_]+(?:\s*,\s*[\p{L}\p{N}_]+)*)/gmu;
const PARAMETERS = /\bfunc\b.*/g;
const INTERFACE_METHOD = /(?<=[{;\n]\s{0,40})([\p{L}\p{N}_]+)\s*\(/gu;

function firstDeclarationIn(text: string): number {
  for (const { 1: keyword, index } of text.matchAll(COMMENT_OR_DECLARATION)) if (keyword) return index;
  return text.length;
}

export const headerOf = fileScan(
  (text) => {
    const head = text.slice(0, firstDeclarationIn(text)).replace(COMMENT, (comment) => " ".repeat(comment.length));
    const preamble = text.slice(0, head.search(/\S|$/));
    return {
      constraint: captures(preamble, /^\/\/go:build (.*)/gm)[0] ?? "",
      packageName: captures(head, /\bpackage\s+([\p{L}\p{N}_]+)/gu)[0] ?? "",
      imports: specifiersIn(head, /["`]([^"`]*)["`]/g),
    };
  },
  readHead((head) => firstDeclarationIn(head) < head.length - "const ".length),
);

/** The code outside all braces, and the bodies of the interfaces. Undefined where the braces do not pair up. */
function splitAtBraces(code: string): { outside: string; interfaces: string[] } | undefined {
  const opened: number[] = [];
  const interfaces: string[] = [];
  let [outside, from] = ["", 0];
  for (const { 0: brace, index } of code.matchAll(/[{}]/g)) {
    if (brace === "{") {
      if (opened.push(index) === 1) outside += code.slice(from, index);
      continue;
    }
    const start = opened.pop();
    if (start === undefined) return undefined;
    const isInterface = code.endsWith("interface", code[start - 1] === " " ? start - 1 : start);
    if (isInterface) interfaces.push(code.slice(start, index));
    from = index + 1;
  }
  return opened.length === 0 ? { outside: outside + code.slice(from), interfaces } : undefined;
}

/** Undefined for a file in the middle of an edit, which may declare anything. */
export const declaredIn = fileScan((text) => {
  const parts = splitAtBraces(text.replace(COMMENT_OR_LITERAL, " "));
  if (!parts) return undefined;
  const lists = captures(
    parts.outside.replace(PARAMETERS, (line) => line.replace(/[^;]*/, "")),
    NAMES,
  );
  const names = new Set(lists.flatMap((list) => list.split(/\s*,\s*/)));
  /** By a method's name, the receivers that it is written with. */
  const methods = new Map<string, string>();
  for (const [, receiver, name = ""] of structuredClone(
    [...parts.outside.matchAll(FUNCTION)].map((match) => [...match]),
  )) {
    if (receiver === undefined) names.add(name);
    else methods.set(name, `${methods.get(name) ?? ""} ${receiver}`);
  }
  /** The methods that each interface lists. */
  const interfaces = parts.interfaces.flatMap((body) => (body.includes("(") ? [captures(body, INTERFACE_METHOD)] : []));
  return { names, methods, interfaces, required: new Set(interfaces.flat()) };
});
