// Finds a frontmatter block. `documents/frontmatter.ts` parses it.

export interface FrontmatterBlock {
  /** `yaml`, `toml`, `json`, or whatever else follows the opening fence, such as `js`. */
  readonly format: string;
  /** The lines between the fences. */
  readonly source: string;
  /** Fences included. */
  readonly lineCount: number;
}

export function findFrontmatter(text: string): FrontmatterBlock | undefined {
  const opening = /^(---|\+\+\+)[ \t]*([a-z]*)[ \t]*\n/i.exec(text);
  if (!opening) return undefined;
  const isToml = opening[1] === "+++";
  const rest = text.slice(opening[0].length);
  const closing = (isToml ? /^\+\+\+[ \t]*$/m : /^(?:---|\.\.\.)[ \t]*$/m).exec(rest);
  if (!closing) return undefined;
  const source = rest.slice(0, closing.index);
  // A document may also open with a horizontal rule.
  if (!opening[2] && source.startsWith("\n") && !/^\s*[\w-]+\s*[:=]/.test(source)) return undefined;
  return {
    format: opening[2]?.toLowerCase() || (isToml ? "toml" : "yaml"),
    source,
    lineCount: source.split("\n").length + 1,
  };
}

/** The first of these top-level keys that has a one-line value. It needs no parser, and so works on a broken block too. */
export function scanField({ source }: FrontmatterBlock, keys: readonly string[]): string | undefined {
  for (const key of keys) {
    const value = new RegExp(`^"?${key}"?[ \\t]*[:=](.+)`, "m").exec(source)?.[1];
    if (value?.trim())
      return value
        .split(" #")[0]
        ?.trim()
        .replace(/^["']|["']$/g, "");
  }
  return undefined;
}
