import { blank } from "../syntax/nodes.js";

const DIRECTIVE = /^[ \t]*#[ \t]*(?:if|ifdef|ifndef|else|elif|endif)\b(?:.*\\\n)*(?:(?!\/\*).)*/gm;
const LATER_BRANCH =
  /^[ \t]*#[ \t]*el(?:se|if)\b.*\n((?:(?![ \t]*#[ \t]*(?:if|el|endif)).*\n){0,400})(?=[ \t]*#[ \t]*(?:el|endif))/gm;

const count = (text: string, character: string): number => text.split(character).length - 1;

function holdsWholeStatements(branch: string): boolean {
  const code = branch.replace(/\/\/.*|\/\*[^]*?\*\/|^[ \t]*#(?:.*\\\n)*.*/gm, "").trim();
  // Either is another body for the declaration above.
  if (code === ";" || code.startsWith("=>")) return false;
  return count(code, "{") === count(code, "}") && /(^|[;}])$/.test(code.slice(-1));
}

/**
 * The C and C# grammars allow `#if` only between whole members and statements. Without the directives every branch is
 * read; a later one is dropped only where it would repeat part of a declaration.
 */
export function withoutConditionals(text: string): string {
  return text
    .replace(LATER_BRANCH, (whole, branch: string) => (holdsWholeStatements(branch) ? whole : blank(whole)))
    .replace(DIRECTIVE, blank);
}
