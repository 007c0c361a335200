import { parse as parseToml } from "smol-toml";
import { parseDocument } from "yaml";
import { messageOf } from "../errors.js";
import { findFrontmatter } from "./frontmatter.js";
import { clip } from "./lines.js";
import { isFields, type Fields } from "./values.js";

export interface Frontmatter {
  /** Null when the block could not be read; `problem` then says why. */
  readonly data: Fields | null;
  readonly problem?: string;
  /** Fences included. */
  readonly lineCount: number;
}

function parseData(format: string, source: string): unknown {
  if (format === "toml") return parseToml(source);
  if (!["yaml", "yml", "json"].includes(format))
    throw new Error(`a "${format}" block is never run; use YAML, TOML or JSON`);
  const document = parseDocument(source, { prettyErrors: false });
  const [error] = document.errors;
  if (error) throw new Error(`${error.message} (line ${source.slice(0, error.pos[0]).split("\n").length + 1})`);
  return document.toJS() ?? {};
}

/** Undefined for a document with no frontmatter. Only data formats are read. */
export function parseFrontmatter(text: string): Frontmatter | undefined {
  const block = findFrontmatter(text);
  if (!block) return undefined;
  const { lineCount } = block;
  try {
    // The round trip turns dates into text, and refuses an alias that holds itself.
    const data: unknown = JSON.parse(JSON.stringify(parseData(block.format, block.source)));
    if (!isFields(data)) throw new Error("it is not a map of keys to values");
    return { data, lineCount };
  } catch (error) {
    return { data: null, lineCount, problem: `Invalid frontmatter: ${clip(messageOf(error).split("\n")[0] ?? "")}.` };
  }
}
