// Reads the format that ctags writes: NAME, FILE and ADDRESS between tabs, then optional fields after `;"`.

export interface Tag {
  readonly name: string;
  /** The path as written: absolute, or relative to the tags file. */
  readonly file: string;
  /** The kind as written: a word such as `function`, or a letter. */
  readonly kind?: string;
  readonly line?: number;
  /** The start of the defining line, or all of it. */
  readonly pattern?: string;
}

const HEAD = /^([^\t]+)\t([^\t]+)\t(?:(\d+);?)?/;

/** The text between two `/` or `?`, in which that mark and `\` are escaped, and a tab may stand. */
function readPattern(row: string, start: number): { pattern: string; end: number } | undefined {
  const mark = row[start];
  if (mark !== "/" && mark !== "?") return undefined;
  let pattern = "";
  for (let at = start + (row[start + 1] === "^" ? 2 : 1); at < row.length; at++) {
    if (row[at] === mark) return { pattern, end: at + 1 };
    if (row[at] === "\\") pattern += row.charAt(++at);
    else if (row[at] !== "$" || row[at + 1] !== mark) pattern += row[at];
  }
  return undefined;
}

/** Undefined for a header, a blank row or one that is not a tag. */
export function parseTag(row: string): Tag | undefined {
  const [head, name, file, number] = HEAD.exec(row) ?? [];
  if (!head || !name || !file || name.startsWith("!_")) return undefined;
  const { pattern, end = head.length } = readPattern(row, head.length) ?? {};
  if (pattern === undefined && number === undefined) return undefined;
  const fields = row.slice(end).split("\t").slice(1);
  const field = (key: string): string | undefined =>
    fields.find((each) => each.startsWith(`${key}:`))?.slice(key.length + 1);
  const line = Number(field("line") ?? number);
  return {
    name,
    file,
    kind: field("kind") ?? fields.find((each) => each !== "" && !each.includes(":")),
    line: Number.isSafeInteger(line) && line > 0 ? line : undefined,
    pattern,
  };
}

/** Where a tag stands in the file as it is now, or undefined if its definition has gone. */
export function currentLineOf({ name, line, pattern }: Tag, lines: readonly string[]): number | undefined {
  function holdsTag(text: string): boolean {
    if (!pattern) return text.includes(name);
    // ctags saw the line before its secret was masked.
    const [shown = ""] = text.split(/"?\*{3}/, 1);
    return text.startsWith(pattern) || (shown !== text && shown.includes(name) && pattern.startsWith(shown));
  }
  if (line !== undefined && holdsTag(lines[line - 1] ?? "")) return line;
  return (pattern && lines.findIndex(holdsTag) + 1) || undefined;
}
