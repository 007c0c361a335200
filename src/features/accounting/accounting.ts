// No resolver knows every language and import rule, so completeness rests on the text. A feature describes its `Subject`,
// and says through `Explained` which matches of the name its resolver has listed or shown to be something else. What is
// left, and could be a use, comes back as `OpenMatch`es for the reply to list or name. `unreadFor` adds the files that
// were never read. `runtimes.ts` says which files can use the subject, `judge.ts` which matches look like uses, and
// `spellings.ts` how else the name may be written.
import { extname } from "node:path";
import { groupBy } from "../../collections.js";
import { fileKindOf } from "../../index/file-roles.js";
import { once } from "../../memoise.js";
import { symbolAround } from "../../model/indexes.js";
import { readSource } from "../../resolve/scans.js";
import { isMisnamed } from "../../languages/catalog.js";
import { occurrencesOf } from "../../languages/occurrences.js";
import { positionsIn, wholeWordOffsets, type Position } from "../../syntax/positions.js";
import { isCallableKind, type CodeSymbol } from "../../syntax/symbol.js";
import { excerptAround } from "../../text/excerpt.js";
import { TRANSLATIONS } from "../../text/file-types.js";
import { firstFew, plural } from "../../text/lines.js";
import type { FileSet, SummaryCache } from "../../workspace/file-set.js";
import { fileNameOf, folderOf } from "../../workspace/paths.js";
import { unreadNotes, type Coverage } from "../../workspace/unread.js";
import { isCalled, isImported, isInCommentLine, surroundingsAt, type Strength } from "./appearance.js";
import { placesBuilding } from "./built-names.js";
import { judgeFor, mayBeVariable, type Subject } from "./judge.js";
import { isData, isMarkup, mayCallInto, runtimeOf } from "./runtimes.js";
import { otherSpellings } from "./spellings.js";

/** Why a match is neither known to be the subject nor known to be something else. */
export type Doubt =
  | "untraced-file"
  | "unparsed-code"
  | "in-string"
  | "unresolved-import"
  | "unbound-name"
  | "unknown-receiver"
  | "arguments-differ";

export interface OpenMatch extends Position {
  readonly path: string;
  readonly snippet: string;
  readonly reason: Doubt;
  readonly isCall: boolean;
  /** It is usually a coincidence. */
  readonly isWeak?: boolean;
  /** It spells the name otherwise, so no resolver knows it. */
  readonly isRespelt?: boolean;
  /** The definition that it stands in. */
  readonly within?: CodeSymbol;
}

/** A file as a resolver left it. */
export type Explained =
  | "all"
  /** Only its strings, and the comments that a compiler reads, can use the subject. */
  | "code"
  /** The same, in a file that is so far from the subject that its weak matches count only where nothing else does. */
  | "unrelated"
  | "none"
  /** The matches at these offsets are explained. */
  | { readonly text: string; readonly offsets: ReadonlySet<number> };

export interface Inquiry {
  readonly subject: Subject;
  readonly explained: (path: string) => Explained;
  /** Nothing is known to use the subject, so even a file that does not import it is looked into. */
  readonly isEmpty: boolean;
  /** By default, only an empty answer wants the weak matches. */
  readonly wantsWeak?: boolean;
}

const ASSET = /\.(?:s?css|less|svg|png|jpe?g|gif|webp|json|html)$/;
const STYLE = /\.(?:s?css|less)$/;
/** A document whose examples are run, or that is a program's template. */
const LIVE_DOCUMENT = /\.[qr]md$|(?:^|\/)templates\/.*\.txt$/i;

/** Only its text tells whether a Markdown page has a script, as those of VitePress do. */
export const isProse = (path: string, textOf?: () => string): boolean =>
  (fileKindOf(path) === "docs" || (TRANSLATIONS.test(path) && (isData(path) || !runtimeOf(path)))) &&
  !isMarkup(path) &&
  !LIVE_DOCUMENT.test(path) &&
  !(path.endsWith(".md") && textOf && /^<script\b/m.test(textOf()));

/** The matches in one file that could be uses of the subject, and that are not explained. */
export async function openMatchesIn(
  path: string,
  text: string,
  { subject, isEmpty, wantsWeak = isEmpty }: Omit<Inquiry, "explained">,
  explained?: ReadonlySet<number> | "code",
  disk?: SummaryCache,
): Promise<OpenMatch[]> {
  const { name, qualifiedName = name, exported = true } = subject;
  const offsets = wholeWordOffsets(text, name);
  const settled = explained === "code" ? undefined : explained;
  if (offsets.every((offset) => settled?.has(offset))) return [];
  if (isMisnamed(path, () => text) || isProse(path, runtimeOf(subject.path) === "javascript" ? () => text : undefined))
    return [];
  // A Rust module sees all that the modules above it have.
  const isBelow = path.endsWith(".rs") && path.startsWith(folderOf(subject.path));
  const isOffered = exported || isBelow || (subject.isHandedOn === true && isMarkup(path));
  const isOutOfReach = !isOffered && folderOf(path) !== folderOf(subject.path) && !text.includes("go:linkname");
  // Not even reflection or a template reaches what a Go package does not export.
  if (isOutOfReach && subject.path.endsWith(".go")) return [];
  const module = fileNameOf(subject.path.endsWith(".go") ? folderOf(subject.path) : subject.path).replace(/\..*/, "");
  // A route names `carts_controller.rb` as in `carts#show`.
  const qualifiers = [
    ...new Set([module, module.replace(/_controller$/, "")]),
    ...qualifiedName.split(".").slice(-2, -1),
  ].filter(Boolean);
  const judge = judgeFor(path, text, subject, {
    isTraced: explained !== undefined,
    isCodeSettled: explained === "code",
    qualifiers,
  });
  const counts = (strength: Strength): boolean =>
    strength !== undefined && (isEmpty || (!isOutOfReach && (wantsWeak || strength === "strong")));
  // In a script, `$total` and `total$` are names of their own. Svelte's markup reads a store by the first, which in PHP is no function.
  const joinsDollars = runtimeOf(path) === "javascript" && !path.endsWith(".svelte");
  const skipsVariables =
    runtimeOf(path) === "php" &&
    subject.kind !== undefined &&
    isCallableKind(subject.kind) &&
    !mayBeVariable(subject, path);
  const isOtherName = (offset: number): boolean =>
    text[offset - 1] === "$" ? joinsDollars || skipsVariables : joinsDollars && text[offset + name.length] === "$";
  const suspects = offsets.flatMap((offset, index) => {
    if (settled?.has(offset) || isOtherName(offset)) return [];
    const match = surroundingsAt(text, offset, name, qualifiers);
    const strengths = judge(match, offset);
    return Object.values(strengths).some(counts) ? [{ index, match, strengths }] : [];
  });
  if (suspects.length === 0) return [];
  // Most files are settled by now. Only the rest are parsed, to tell code from comments, strings and definitions.
  const { symbols, occurrences } = await occurrencesOf(path, text, name, disk);
  const defined = new Set(symbols.symbols.flatMap((each) => (each.name === name ? `${each.line}:${each.column}` : [])));
  const lines = text.split("\n");
  return suspects.flatMap(({ index, match, strengths }) => {
    const { line, column, context } = occurrences[index]!;
    const isBinding = !mayCallInto(path, subject.path) && /\b(?:extern|native|external) [^\n]*$/.test(match.before);
    const strength = strengths[context];
    if (!counts(strength) || (!isBinding && defined.has(`${line}:${column}`))) return [];
    const isTraced = context === "comment" || (explained && !isMarkup(path));
    const reason = context === "string" ? "in-string" : isTraced ? "unparsed-code" : "untraced-file";
    const within = symbolAround(symbols, line);
    const snippet = excerptAround(lines[line - 1]!, column);
    return [{ path, line, column, snippet, reason, isCall: isCalled(match), isWeak: strength === "weak", within }];
  });
}

/** Every match in the repository that could be a use of the subject, and that is not explained. */
export async function openMatches(files: FileSet, inquiry: Inquiry): Promise<OpenMatch[]> {
  const { subject, isEmpty } = inquiry;
  const withScript = once(() => new Set(files.filesWithIdentifier("script").map(({ path }) => path)));
  const found: OpenMatch[][] = [];
  for (const { path } of files.filesWithIdentifier(subject.name)) {
    const mayHaveScript = (): boolean => runtimeOf(subject.path) === "javascript" && withScript().has(path);
    if (STYLE.test(path) || (isProse(path) && !mayHaveScript())) continue;
    const explained = inquiry.explained(path);
    if (explained === "all") continue;
    const { text, offsets } = typeof explained === "string" ? { text: readSource(files, path) } : explained;
    const asked = explained === "unrelated" ? { ...inquiry, wantsWeak: false } : inquiry;
    found.push(
      await openMatchesIn(path, text, asked, explained === "none" ? undefined : (offsets ?? "code"), files.cache),
    );
  }
  const respelt = respeltMatches(files, subject).filter(({ isWeak }) => !isWeak || (inquiry.wantsWeak ?? isEmpty));
  const built = (isEmpty && isCallableKind(subject.kind ?? "function") ? placesBuilding(files, subject) : []).map(
    ({ path, text, at }): OpenMatch => ({ ...describerOf(path, text)(at), reason: "in-string", isWeak: true }),
  );
  return [...found.flat(), ...respelt, ...built];
}

/** Describes the matches of a file that is not parsed. */
export function describerOf(path: string, text: string): (offset: number) => OpenMatch {
  const [positionOf, lines] = [once(() => positionsIn(text)), once(() => text.split("\n"))];
  return (offset) => {
    const { line, column } = positionOf()(offset);
    const snippet = excerptAround(lines()[line - 1]!, column);
    return { path, line, column, snippet, reason: "untraced-file", isCall: /^\w+\(/.test(text.slice(offset)) };
  };
}

function respeltMatches(files: FileSet, subject: Subject): OpenMatch[] {
  return otherSpellings(files, subject).flatMap(({ word, paths, pattern, isWeak, isTraced }) =>
    files.filesWithIdentifier(word).flatMap(({ path }) => {
      const text = paths.test(path) ? readSource(files, path) : "";
      const describe = describerOf(path, text);
      return [...text.matchAll(pattern)]
        .filter(([spelt]) => spelt !== word || word !== subject.name)
        .filter(({ 0: spelt, index }) => !isInCommentLine(surroundingsAt(text, index, spelt)))
        .map(({ index }) => ({
          ...describe(index),
          isWeak,
          isRespelt: true,
          reason: isTraced ? "unbound-name" : "untraced-file",
        }));
    }),
  );
}

/** The lines that look like an import of the file at `home`, less those that a resolver has settled. */
export function importsByText(
  files: FileSet,
  home: string,
  isSettled: (path: string, offset: number) => boolean,
  stem = fileNameOf(home.replace(/(?:\/(?:index|__init__|mod))?\.[^/]*$/, "")),
): OpenMatch[] {
  return files.filesWithIdentifier(stem).flatMap(({ path }) => {
    if (path === home || isProse(path) || isData(path) || (runtimeOf(home) && !mayCallInto(path, home))) return [];
    const text = readSource(files, path);
    const extension = !runtimeOf(home) && extname(path) !== extname(home) ? extname(home) : "";
    // Beside `logo.ts`, an import of `logo.svg` is of another file.
    const isAsset = (offset: number): boolean => {
      const [written] = /^\.\w+(?=["'])/.exec(text.slice(offset + stem.length, offset + stem.length + 20)) ?? [];
      return written !== undefined && written !== extname(home) && ASSET.test(written);
    };
    const isImport = (offset: number): boolean =>
      text.startsWith(extension, offset + stem.length) &&
      !isAsset(offset) &&
      isImported(surroundingsAt(text, offset, stem));
    return wholeWordOffsets(text, stem)
      .filter((offset) => isImport(offset) && !isSettled(path, offset))
      .map(describerOf(path, text));
  });
}

/** A sentence for each kind of path that was never read and could use the subject. */
export const unreadFor = (coverage: Coverage, { name, path: home }: Subject, isEmpty: boolean): string[] =>
  unreadNotes(coverage, { name, isEmpty, concerns: (path) => !isProse(path) && mayCallInto(path, home) });

const FILES_NAMED = 10;

type Place = Pick<OpenMatch, "path" | "line">;

/** The first place in each file. */
const placesOf = (matches: readonly Place[]): string[] =>
  Array.from(
    groupBy(matches, ({ path }) => path),
    ([path, [first]]) => `${path}:${first?.line}`,
  );

/** Takes the weak matches out of a list. `aside` names their files, the likeliest first. */
export function setWeakAside<Match extends Place & Pick<Partial<OpenMatch>, "isWeak" | "reason">>(
  all: readonly Match[],
  name: string,
): { matches: Match[]; aside: string | undefined } {
  const isQuoted = ({ reason }: Match): number => Number(reason === "in-string");
  const weak = all.filter(({ isWeak }) => isWeak).sort((a, b) => isQuoted(a) - isQuoted(b));
  const aside = `${plural(weak.length, "other match", "other matches")} of ${name} may be coincidence: ${firstFew(placesOf(weak), 5)}. See symbol.`;
  return { matches: all.filter(({ isWeak }) => !isWeak), aside: weak.length > 0 ? aside : undefined };
}

/** A sentence that names where the matches are, for a reply that has no place to list them. */
export function describeOpenMatches(matches: readonly OpenMatch[], name: string): string[] {
  const places = placesOf(matches);
  if (places.length === 0) return [];
  return [
    `${plural(places.length, "file")} that could not be traced may use ${name}: ${firstFew(places, FILES_NAMED)}. Check there.`,
  ];
}
