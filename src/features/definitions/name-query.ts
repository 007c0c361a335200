// What it means for a name to match, at each stage of a search: in the index, in a file's text, and after a parse.
import { baseNameOf, matchesSymbolName, namePartsOf, withoutWriterSign, type SymbolName } from "../../syntax/names.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import { escapeRegExp } from "../../text/regexp.js";
import { fold, wordsOf } from "../../text/words.js";
import { folderOf, foldersAbove, withoutExtension } from "../../workspace/paths.js";

/** UTF-16 offsets; `end` is exclusive. */
export interface NameSpan {
  readonly start: number;
  readonly end: number;
}

export interface NameQuery {
  /** The index's term for the name; undefined for one with no letter or digit, such as an operator. */
  readonly term: string | undefined;
  /** Whether a longer name that holds the term matches too. */
  readonly isPartial: boolean;
  /** The `Cart` of `Cart.total`. */
  readonly owner: string | undefined;
  spansIn(text: string): NameSpan[];
  /** 0 for the very name, more for a looser match, undefined for none. */
  distanceTo(symbol: SymbolName, path: string): number | undefined;
  /** What takes its place in a language that ignores case. */
  readonly inAnyCase?: NameQuery;
}

/** A name as the index holds it: `getUser`, `get_user` and `GETUSER` are one. */
const foldName = (name: string): string => fold(name).replaceAll("_", "");

export const ownerOf = (wanted: string): string | undefined => namePartsOf(wanted).at(-2);

/** Of a name that is several words to the index, such as `on-click`, the longest narrows best. */
export function termOf(name: string): string | undefined {
  const terms = wordsOf(name.normalize()).flatMap(({ whole, parts }) => (whole ? [whole] : parts));
  return terms.sort((a, b) => b.length - a.length)[0];
}

/** Whether `wanted` is the symbol behind the name of one of these files or folders, as in `http.Get`. */
const matchesIn = (modules: readonly string[], { name, qualifiedName }: SymbolName, wanted: string): boolean =>
  modules.some((module) =>
    matchesSymbolName({ name, qualifiedName: `${module.replaceAll("/", ".")}.${qualifiedName}` }, wanted),
  );

/** The distance of a symbol that lies deeper in the package which qualifies it, and that the package may re-export. */
export const IN_SUBPACKAGE = 0.5;

/** The name as written, alone or qualified. */
export function exactName(given: string): NameQuery {
  const wanted = given.trim().normalize();
  const name = withoutWriterSign(baseNameOf(wanted));
  const query: NameQuery = {
    term: termOf(name),
    isPartial: false,
    owner: ownerOf(wanted.replace(/\.Companion(?=\.)/, "")),
    spansIn: (text) => wholeWordOffsets(text, name).map((start) => ({ start, end: start + name.length })),
    distanceTo(symbol, path) {
      if (!symbol.name.includes(name)) return undefined;
      if (matchesSymbolName(symbol, wanted) || matchesIn([withoutExtension(path), folderOf(path)], symbol, wanted))
        return 0;
      return matchesIn(foldersAbove(path), symbol, wanted) ? IN_SUBPACKAGE : undefined;
    },
  };
  const inAnyCase: NameQuery = {
    ...query,
    spansIn: (text) =>
      Array.from(text.matchAll(new RegExp(escapeRegExp(name), "gi")), ({ index }) => ({
        start: index,
        end: index + name.length,
      })),
    distanceTo: (symbol, path) => (matchesSymbolName(symbol, wanted, true) ? 0 : query.distanceTo(symbol, path)),
  };
  return { ...query, inAnyCase };
}

const IDENTIFIER = /[\p{L}\p{N}_]+/gu;
const STEP = { sameLetters: 1, prefix: 100, inside: 1_000 };

/** The name in any case, with or without underscores and accents; with `isPartial`, also any name that holds it. */
export function looseName(given: string, isPartial: boolean): NameQuery {
  const exact = exactName(given);
  const { term, owner } = exact;
  if (term === undefined) return exact;
  const wanted = foldName(baseNameOf(given.normalize()));
  return {
    term,
    isPartial,
    owner,
    spansIn: (text) =>
      [...text.matchAll(IDENTIFIER)]
        .filter(([word]) => word.length >= term.length && foldName(word).includes(term))
        .map(({ 0: word, index: start }) => ({ start, end: start + word.length })),
    distanceTo(symbol, path) {
      if (exact.distanceTo(symbol, path) === 0) return 0;
      if (owner && !foldName(ownerOf(symbol.qualifiedName) ?? "").includes(foldName(owner))) return undefined;
      const name = foldName(symbol.name);
      if (name === wanted) return STEP.sameLetters;
      const at = isPartial ? name.indexOf(wanted) : -1;
      return at === -1 ? undefined : (at === 0 ? STEP.prefix : STEP.inside) + name.length;
    },
  };
}
