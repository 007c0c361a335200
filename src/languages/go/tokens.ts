// Parts of the patterns that read Go without a parser.

export const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
/** Any space and comments. Each can match in only one way, so a failure is quick. */
export const GAP = String.raw`(?:\s|//[^\n]*(?![^\n])|/\*(?:[^*]|\*(?!/))*\*/)*`;
export const NAME_LIST = new RegExp(`${NAME}(?:${GAP},${GAP}${NAME})*`, "uy");

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
