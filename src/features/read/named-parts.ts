// Finds a file's definition or section by the name that a caller gives.
import type { Section } from "../outline/sections.js";
import { NavigatorError } from "../../errors.js";
import { languageOf } from "../../languages/catalog.js";
import { matchesSymbolName } from "../../syntax/names.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { closest } from "../../text/closest.js";
import { clip } from "../../text/lines.js";
import { fold } from "../../text/words.js";
import { holds, type FileParts } from "../outline/file-parts.js";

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
  const ignoresCase = languageOf(path)?.ignoresCase;
  const named = symbols.filter((symbol) => matchesSymbolName(symbol, wanted, ignoresCase));
  const names = symbols.flatMap(({ name, qualifiedName }) => [name, qualifiedName]);
  if (named.length === 0) throw notFound("symbol", wanted, path, names, doubt);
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

/** Never empty. It takes a heading, a path of headings such as `Deploy > Rollback`, a link's anchor, or a part of a heading. */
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
  const headingPath = wanted.split(" > ").map(titled);
  const underPath = headingPath.reduce((outer, inner) =>
    inner.filter(({ range }) => outer.some((each) => holds(each.range, range))),
  );
  const partly = sections.filter(({ text }) => plainHeading(text).includes(plainHeading(wanted).replace(/…$/, "")));
  const found = [titled(wanted), underPath, partly].find((list) => list.length > 0);
  const headings = sections.map(({ text }) => text);
  if (!found) throw notFound("heading", wanted, path, headings, doubt);
  return found;
}
