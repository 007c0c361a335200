import type { DefinitionPattern } from "./language.js";

/** Lines are scanned as bytes, so any byte of a UTF-8 letter is part of a name. */
const IDENTIFIER = String.raw`[A-Za-z_$\x80-\xff][\w$\x80-\xff]*`;

/** In `pattern`, `NAME` is the defined name, `OWNER` the type that it belongs to and `WORD` any other identifier. */
export function defines(kind: DefinitionPattern["kind"], pattern: RegExp, where?: "top-level"): DefinitionPattern {
  const source = pattern.source
    .replace("NAME", () => `(?<name>${IDENTIFIER})`)
    .replace("OWNER", () => `(?<owner>${IDENTIFIER})`)
    .replaceAll("WORD", () => IDENTIFIER);
  return { kind, pattern: new RegExp(source, `${pattern.flags}y`), topLevel: where === "top-level" };
}

export const SLASH_COMMENTS = { lineComments: ["//"], blockComment: ["/*", "*/"] } as const;
