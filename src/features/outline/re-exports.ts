import { positionsIn } from "../../syntax/positions.js";
import { clip } from "../../text/lines.js";
import type { Section } from "./sections.js";

const RE_EXPORTS: readonly (readonly [paths: RegExp, statement: RegExp])[] = [
  [
    /\.[cm]?[jt]sx?$/,
    /^(?:export (?:type )?(?:\*(?: as \w+)?|\{[^{}]*\}) from |(?:module\.)?exports(?:\.\w+)? = require\()["'].+/gm,
  ],
  [/(?:^|\/)__init__\.pyi?$/, /^from \.[\w.]* import (?:\([^()]*\)|.+)/gm],
  [/\.rs$/, /^pub use [^;]+;/gm],
];
/** The names in such a statement are what it is read for, so it gets more room than a signature. */
const MAX_LENGTH = 400;

/** The statements by which a file offers what others define. A package's entry file often has nothing else. */
export function reExportsIn(path: string, text: string): Pick<Section, "text" | "line" | "range">[] {
  const statement = RE_EXPORTS.find(([paths]) => paths.test(path))?.[1];
  const positionOf = positionsIn(text);
  return Array.from(statement ? text.matchAll(statement) : [], ({ 0: written, index }) => {
    const { line } = positionOf(index);
    const range = { start: line, end: positionOf(index + written.length - 1).line };
    return { text: clip(written, MAX_LENGTH), line, range };
  });
}
