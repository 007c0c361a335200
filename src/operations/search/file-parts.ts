// A file's sections or definitions, seen alike.
import { outlineOfDocument, type Section } from "../../documents/outline.js";
import { NavigatorError } from "../../errors.js";
import { languageOf } from "../../languages/catalog.js";
import { matchesSymbolName } from "../../syntax/names.js";
import type { CodeSymbol, FileSymbols } from "../../syntax/symbol.js";
import { closest } from "../../text/closest.js";
import { clip, type LineRange } from "../../text/lines.js";
import { markupOf } from "../../text/headings.js";
import { fold } from "../../text/words.js";
import { MAX_RANKED_FILE_BYTES } from "../../workspace/limits.js";

export interface FileParts {
  readonly sections: readonly Section[];
  readonly frontmatterLines: number;
  readonly symbols: readonly CodeSymbol[];
  /** Why the symbols may be incomplete. */
  readonly doubt?: string;
  /** The sections were told from indentation alone. */
  readonly isGuessed?: boolean;
}

const DATA_FILE = /\.(ya?ml|jsonc?|toml)$/i;
const MAX_DATA_LENGTH = 1 << 20;

const DOUBTS: Partial<Record<FileSymbols["status"], string>> = {
  "syntax-errors": "The parser could not read all of this file, so a definition may be missing.",
  "timed-out": "The file took too long to parse, so its definitions are unknown. Use line numbers.",
};

/** Of a file that is neither prose nor in a language with a grammar. */
async function sectionsOfOther(path: string, text: string): Promise<Pick<FileParts, "sections" | "isGuessed">> {
  if (DATA_FILE.test(path))
    return { sections: (await import("../../documents/data-outline.js")).sectionsOfData(path, text) };
  const { isXml, sectionsOfXml } = await import("../../documents/xml-outline.js");
  const sections = isXml(path, text)
    ? sectionsOfXml(text)
    : (await import("../../documents/line-outline.js")).sectionsOfLines(path, text);
  if (sections?.length) return { sections };
  return { sections: (await import("../../documents/block-outline.js")).blocksOf(text), isGuessed: true };
}

/** Whether a widened range should stop at the ends of a part. A one-line setting or a guessed block is no such bound. */
export const hasFirmParts = (path: string): boolean => DATA_FILE.test(path) || languageOf(path) !== undefined;

/** Parsing loads a grammar, so a plain read does without `withSymbols`. */
export async function partsOfFile(path: string, text: string, withSymbols: boolean): Promise<FileParts> {
  const parts = { sections: [], frontmatterLines: 0, symbols: [], ...outlineOfDocument(path, text) };
  if (!withSymbols) return parts;
  if (!languageOf(path)) {
    if (markupOf(path)) return parts;
    if (text.length > MAX_DATA_LENGTH)
      return { ...parts, doubt: "The file is over 1 MiB and was not parsed. Use line numbers." };
    return { ...parts, ...(await sectionsOfOther(path, text)) };
  }
  if (text.length > MAX_RANKED_FILE_BYTES)
    return { ...parts, doubt: "The file is over 4 MiB and was not parsed. Use line numbers." };
  const { symbols, status } = await (await import("../../syntax/symbols.js")).symbolsOf(path, text);
  return { ...parts, symbols, doubt: DOUBTS[status] };
}

export const holds = (outer: LineRange, inner: LineRange): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

function notFound(
  what: string,
  wanted: string,
  path: string,
  names: readonly string[],
  doubt?: string,
): NavigatorError {
  const near = closest(wanted, names);
  const next = names.length > 0 ? "Use outline to list what it has." : "It has none: read it by line range.";
  const hint = [near.length > 0 && `Closest: ${near.join(", ")}.`, doubt].filter(Boolean).join(" ") || next;
  return new NavigatorError("SYMBOL_NOT_FOUND", `No ${what} "${clip(wanted, 80)}" in ${path}. ${hint}`);
}

/** Never empty. Definitions inside a function's body count only when there is no other. */
export function symbolsNamed({ symbols, doubt }: FileParts, wanted: string, path: string): CodeSymbol[] {
  const named = symbols.filter((symbol) => matchesSymbolName(symbol, wanted));
  if (named.length === 0)
    throw notFound(
      "symbol",
      wanted,
      path,
      symbols.flatMap(({ name, qualifiedName }) => [name, qualifiedName]),
      doubt,
    );
  const closeness = ({ local, isPrototype, qualifiedName }: CodeSymbol): number =>
    local ? 3 : isPrototype ? 2 : qualifiedName === wanted ? 0 : 1;
  return named.sort((a, b) => closeness(a) - closeness(b));
}

const plainHeading = (text: string): string =>
  fold(text.normalize())
    .replace(/^#+\s|[`*_]/g, "")
    .replace(/\s+/g, " ")
    .trim();

const EXPLICIT_ID = /\{(?:#|\/\* ?#?)([^\s*}]+) ?(?:\*\/)?\}$/;

/** A heading's words alone, joined as in a link's anchor: without its id, tags and punctuation. */
const anchorOf = (text: string): string =>
  (
    plainHeading(
      text
        .replace(EXPLICIT_ID, "")
        .replace(/<\/?[a-z][^<>]*>/g, "")
        .replace(/[.'’]/g, ""),
    ).match(/[\p{L}\p{N}]+/gu) ?? []
  ).join("-");

/** Never empty. It takes a heading, a trail such as `Deploy > Rollback`, a link's anchor, or a part of a heading. */
export function sectionsNamed({ sections, doubt }: FileParts, wanted: string, path: string): Section[] {
  const titled = (text: string): Section[] => {
    const [plain, anchor] = [plainHeading(text), anchorOf(text)];
    const tests: ((heading: string) => boolean)[] = [
      (heading) => plainHeading(heading) === plain,
      (heading) => EXPLICIT_ID.exec(heading)?.[1] === text,
      (heading) => anchor !== "" && anchorOf(heading) === anchor,
    ];
    return tests.map((test) => sections.filter(({ text }) => test(text))).find((list) => list.length > 0) ?? [];
  };
  const trail = wanted.split(" > ").map(titled);
  const inTrail = trail.reduce((outer, inner) =>
    inner.filter(({ range }) => outer.some((each) => holds(each.range, range))),
  );
  const partly = sections.filter(({ text }) => plainHeading(text).includes(plainHeading(wanted).replace(/…$/, "")));
  const found = [titled(wanted), inTrail, partly].find((list) => list.length > 0);
  if (!found)
    throw notFound(
      "heading",
      wanted,
      path,
      sections.map(({ text }) => text),
      doubt,
    );
  return found;
}
