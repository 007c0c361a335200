import { blank } from "../syntax/nodes.js";

const DIRECTIVE = /^[ \t]*#[ \t]*(?:if|ifdef|ifndef|else|elif|elseif|endif)\b(?:.*\\\n)*(?:(?!\/[*/]).)*/gm;
const LATER_BRANCH =
  /^[ \t]*#[ \t]*el(?:se|if|seif)\b.*\n((?:(?![ \t]*#[ \t]*(?:if|el|endif)).*\n){0,400})(?=[ \t]*#[ \t]*(?:el|endif))/gm;

/** The names that the conditions of `#if` and its kin test, which the parser is not shown. */
export const namesInConditions = (text: string): { text: string; startIndex: number }[] =>
  [...text.matchAll(DIRECTIVE)].flatMap(({ 0: directive, index }) =>
    Array.from(directive.replace(/#\s*\w+/, blank).matchAll(/\b[A-Za-z_]\w*/g), ({ 0: name, index: at }) => ({
      text: name,
      startIndex: index + at,
    })),
  );

const count = (text: string, character: string): number => text.split(character).length - 1;

export function hasPairedBraces(branch: string): boolean {
  const code = branch.replace(/\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'\\?.'/g, "");
  return count(code, "{") === count(code, "}");
}

function holdsWholeStatements(branch: string): boolean {
  const code = branch.replace(/\/\/.*|\/\*[^]*?\*\/|^[ \t]*#(?:.*\\\n)*.*/gm, "").trim();
  // Either is another body for the declaration above.
  if (code === ";" || code.startsWith("=>")) return false;
  return hasPairedBraces(code) && /(^|[;}])$/.test(code.slice(-1));
}

/**
 * The C, C# and Swift grammars allow `#if` only between whole members and statements. Without the directives every branch is
 * read; a later one is dropped only where it would repeat part of a declaration.
 */
export function withoutConditionals(text: string, isWhole = holdsWholeStatements): string {
  return text
    .replace(LATER_BRANCH, (whole, branch: string) => (isWhole(branch) ? whole : blank(whole)))
    .replace(DIRECTIVE, blank);
}
