// No resolver knows every language and import rule, so completeness rests on the text. A feature describes its `Subject`,
// and says through `Explained` which matches of the name its resolver has listed or shown to be something else. What is
// left, and could be a use, comes back as `OpenMatch`es for the reply to list or name. `unreadFor` adds the files that
// were never read. `runtimes.ts` says which files can use the subject, and `appearance.ts` which matches look like uses.
import { extname } from "node:path";
import { groupBy } from "../../collections.js";
import { fileKindOf } from "../../index/file-roles.js";
import { once } from "../../memoise.js";
import { readSource } from "../../resolve/scans.js";
import { isCoinedName } from "../../syntax/names.js";
import { occurrencesOf } from "../../languages/occurrences.js";
import { positionsIn, wholeWordOffsets, type Position } from "../../syntax/positions.js";
import type { CodeSymbol, SymbolKind } from "../../syntax/symbol.js";
import { excerptAround } from "../../text/excerpt.js";
import { clip, firstFew, plural } from "../../text/lines.js";
import { covers, spanAt, type Span } from "../../text/spans.js";
import type { FileSet, SummaryCache } from "../../workspace/file-set.js";
import { fileNameOf, folderOf } from "../../workspace/paths.js";
import { unreadNotes, type Coverage } from "../../workspace/unread.js";
import {
  inAnything,
  inCommand,
  inData,
  inTracedCode,
  inMarkup,
  inString,
  inUnknown,
  isCalled,
  isImported,
  isInCommentLine,
  isInTemplate,
} from "./appearance.js";
import type { Strength, Surroundings } from "./appearance.js";
import { drivesOthers, isData, isMarkup, mayCallInto, runtimeOf } from "./runtimes.js";

/** The symbol whose name is accounted for. */
export interface Subject {
  readonly name: string;
  /** The file that defines it. */
  readonly path: string;
  readonly qualifiedName?: string;
  readonly exported?: boolean;
  readonly kind?: SymbolKind;
}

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
  /** The definition that it stands in. */
  readonly within: CodeSymbol | undefined;
}

/** A file as a resolver left it: wholly explained, not read, or read with the matches at these offsets explained. */
export type Explained = "all" | "none" | { readonly text: string; readonly offsets: ReadonlySet<number> };

export interface Inquiry {
  readonly subject: Subject;
  readonly explained: (path: string) => Explained;
  /** Nothing is known to use the subject, so even a weak match could change the answer. */
  readonly isEmpty: boolean;
}

const STYLE = /\.(?:s?css|less)$/;
const WINDOW = { before: 300, after: 60 };
const SCRIPT = /(?<=<script\b[^<>]{0,200}>)[^]*?(?:<\/script|$)|^---\n[^]*?\n---/g;
/** Styles, and the comments and examples of an MDX page. */
const INERT =
  /<style\b[^]*?(?:<\/style|$)|\{\/\*[^]*?(?:\*\/|$)|(?<=^|\n) *```[^]*?(?:\n *```|$)|(?<![`={]|\w\()`[^`\n$]{1,200}`/g;

const spansOf = (text: string, pattern: RegExp): Span[] =>
  Array.from(text.matchAll(pattern), ({ index, 0: { length } }) => ({ start: index, end: index + length }));

function isWithin(spans: readonly Span[], offset: number): boolean {
  const span = spanAt(spans, offset);
  return span !== undefined && covers(span, offset);
}

/** A document whose examples are run, or that is a program's template. */
const LIVE_DOCUMENT = /\.[qr]md$|(?:^|\/)templates\/.*\.txt$/i;

export const isProse = (path: string): boolean =>
  fileKindOf(path) === "docs" && !isMarkup(path) && !LIVE_DOCUMENT.test(path);

function surroundingsAt(text: string, offset: number, name: string): Omit<Surroundings, "qualifiers"> {
  const end = offset + name.length;
  return {
    name,
    before: text.slice(Math.max(0, offset - WINDOW.before), offset),
    after: text.slice(end, end + WINDOW.after),
  };
}

type Judge = (match: Surroundings, offset: number) => Strength;

/** How to judge the matches of one file that are outside its comments and strings. */
function judgeFor(
  path: string,
  text: string,
  subject: Subject,
  isTraced: boolean,
  inScript: (match: Surroundings) => Strength,
): Judge {
  const [runtime, home] = [runtimeOf(path, text), runtimeOf(subject.path)];
  const isForeign = runtime !== undefined && runtime !== home;
  const isFunction = subject.kind === "function" || subject.kind === "method" || subject.kind === "property";
  const inCode: Judge = (match) => (isTraced ? inTracedCode(match, isFunction) : "strong");
  // Any language can call C, or be called from it. Between other languages, a shared name is seldom a binding.
  const inForeign: Judge = (match) => {
    if (!isCalled(match) || (home !== "native" && runtime !== "native")) return inScript(match);
    return home === "native" && isCoinedName(match.name) ? "strong" : "weak";
  };
  if (!isForeign && !isMarkup(path)) return runtime ? inCode : isData(path) ? inData : inUnknown;
  const scripts = isMarkup(path) || runtime === "php" ? spansOf(text, SCRIPT) : [];
  const inert = isMarkup(path) ? spansOf(text, INERT) : [];
  return (match, offset) => {
    if (isWithin(inert, offset)) return undefined;
    if (home === "javascript" && isWithin(scripts, offset)) return inCode(match, offset);
    // A script in a plain page calls only JavaScript, but a template's delimiters work there too.
    if (!runtime && isWithin(scripts, offset) && !isInTemplate(match)) return undefined;
    return isForeign ? inForeign(match, offset) : inMarkup(match, runtime !== undefined);
  };
}

/** The matches in one file that could be uses of the subject, and that are not explained. */
export async function openMatchesIn(
  path: string,
  text: string,
  { subject, isEmpty }: Omit<Inquiry, "explained">,
  explained?: ReadonlySet<number>,
  disk?: SummaryCache,
): Promise<OpenMatch[]> {
  const { name, qualifiedName = name, exported = true } = subject;
  const offsets = wholeWordOffsets(text, name);
  if (isProse(path) || offsets.every((offset) => explained?.has(offset))) return [];
  const module = fileNameOf(subject.path.endsWith(".go") ? folderOf(subject.path) : subject.path).replace(/\..*/, "");
  const qualifiers = [module, ...qualifiedName.split(".").slice(-2, -1)].filter(Boolean);
  // A script that names the subject's module or type may well run it, whatever its own language.
  const inScript = drivesOthers(path) && qualifiers.some((each) => text.includes(each)) ? inCommand : inAnything;
  const judge = judgeFor(path, text, subject, explained !== undefined, inScript);
  const isOutOfReach = !exported && folderOf(path) !== folderOf(subject.path);
  const countsWeak = isEmpty && fileKindOf(path) !== "test";
  const counts = (strength: Strength): boolean => (countsWeak ? !!strength : strength === "strong" && !isOutOfReach);
  const suspects = offsets.flatMap((offset, index) => {
    if (explained?.has(offset)) return [];
    const match = { ...surroundingsAt(text, offset, name), qualifiers };
    const string = explained || mayCallInto(path, subject.path) ? inString(match) : inScript(match);
    const code = judge(match, offset);
    return (counts(string) || counts(code)) && !isInCommentLine(match) ? [{ index, match, string, code }] : [];
  });
  if (suspects.length === 0) return [];
  // Most files are settled by now. Only the rest are parsed, to tell code from comments, strings and definitions.
  const { symbols, occurrences } = await occurrencesOf(path, text, name, disk);
  const defined = new Set(symbols.symbols.flatMap((each) => (each.name === name ? `${each.line}:${each.column}` : [])));
  const lines = text.split("\n");
  return suspects.flatMap(({ index, match, string, code }) => {
    const { line, column, context } = occurrences[index]!;
    const isBinding = !mayCallInto(path, subject.path) && /\b(?:extern|native|external) [^\n]*$/.test(match.before);
    const isCode = context === "code" && (isBinding || !defined.has(`${line}:${column}`));
    const strength = context === "string" ? string : isCode ? code : undefined;
    if (!counts(strength)) return [];
    const reason =
      context === "string" ? "in-string" : explained && !isMarkup(path) ? "unparsed-code" : "untraced-file";
    const within = symbols.symbols.findLast(
      ({ kind, range }) => kind !== "module" && range.start <= line && line <= range.end,
    );
    const snippet = excerptAround(lines[line - 1]!, column);
    return [{ path, line, column, snippet, reason, isCall: isCalled(match), isWeak: strength === "weak", within }];
  });
}

/** Every match in the repository that could be a use of the subject, and that is not explained. */
export async function openMatches(files: FileSet, inquiry: Inquiry): Promise<OpenMatch[]> {
  const found: OpenMatch[][] = [];
  for (const { path } of files.filesWithIdentifier(inquiry.subject.name)) {
    const explained = isProse(path) || STYLE.test(path) ? undefined : inquiry.explained(path);
    if (!explained || (explained === "all" && !inquiry.isEmpty)) continue;
    const { text, offsets } = typeof explained === "string" ? { text: readSource(files, path) } : explained;
    // Code that does not import the subject may still hold a template that uses it.
    if (explained === "all" && !text.includes("{{")) continue;
    const matches = await openMatchesIn(path, text, inquiry, offsets, files.cache);
    found.push(explained === "all" ? matches.filter(({ reason }) => reason === "in-string") : matches);
  }
  return [...found.flat(), ...usesAfterEscape(files, inquiry.subject), ...(await usesAsProperty(files, inquiry))];
}

/** A notebook may keep a cell in one string, where `\n` joins a line's first word and hides it from the index. */
function usesAfterEscape(files: FileSet, { name, path: home }: Subject): OpenMatch[] {
  const notebooks = runtimeOf(home) === "python" ? files.filesWithIdentifier(`n${name}`) : [];
  return notebooks.flatMap(({ path }) => {
    const text = path.endsWith(".ipynb") ? readSource(files, path) : "";
    return wholeWordOffsets(text, `\\n${name}`).map((offset): OpenMatch => {
      const snippet = clip(text.slice(offset + 2, offset + 102).replace(/(?:\\n|\n)[^]*/, ""));
      const isCall = snippet.startsWith(`${name}(`);
      return { path, ...positionsIn(text)(offset + 2), snippet, reason: "unparsed-code", isCall, within: undefined };
    });
  });
}

/** Templates, and Groovy, call the method `getTotal` as the property `total`. */
async function usesAsProperty(files: FileSet, { subject, isEmpty }: Inquiry): Promise<OpenMatch[]> {
  const [, initial, rest = ""] = /^(?:get|is)([A-Z])(\w*)$/.exec(subject.name) ?? [];
  if (!isEmpty || !initial || !/^(?:jvm|php)$/.test(runtimeOf(subject.path) ?? "")) return [];
  const name = initial.toLowerCase() + rest;
  const found: OpenMatch[] = [];
  for (const { path, language } of files.filesWithIdentifier(name)) {
    if ((!isMarkup(path) && language !== "groovy") || !mayCallInto(path, subject.path)) continue;
    const matches = await openMatchesIn(path, readSource(files, path), { subject: { ...subject, name }, isEmpty });
    found.push(
      ...matches.filter(({ snippet }) => snippet.includes(`.${name}`) && !/^(?:import|package) /.test(snippet)),
    );
  }
  return found;
}

/** The lines that look like an import of the file at `home`, less those that a resolver has settled. */
export function importsByText(
  files: FileSet,
  home: string,
  isSettled: (path: string, offset: number) => boolean,
): OpenMatch[] {
  const stem = fileNameOf(home.replace(/(?:\/(?:index|__init__|mod))?\.[^/]*$/, ""));
  return files.filesWithIdentifier(stem).flatMap(({ path }) => {
    if (path === home || isProse(path) || isData(path) || (runtimeOf(home) && !mayCallInto(path, home))) return [];
    const text = readSource(files, path);
    const positionOf = once(() => positionsIn(text));
    return wholeWordOffsets(text, stem).flatMap((offset): OpenMatch[] => {
      const match = { ...surroundingsAt(text, offset, stem), qualifiers: [] };
      const needsExtension = !runtimeOf(home) && extname(path) !== extname(home);
      if (!isImported(match) || (needsExtension && !match.after.startsWith(extname(home))) || isSettled(path, offset))
        return [];
      const [snippet = ""] = `${match.before.replace(/[^]*\n/, "")}${stem}${match.after}`.split("\n", 1);
      return [
        {
          path,
          ...positionOf()(offset),
          snippet: clip(snippet),
          reason: "untraced-file",
          isCall: false,
          within: undefined,
        },
      ];
    });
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

export const describeCoincidences = (matches: readonly Place[], name: string): string =>
  `${plural(matches.length, "other match", "other matches")} of ${name} may be coincidence: ${firstFew(placesOf(matches), 5)}. List them with symbol (navigator_symbol_context).`;

/** A sentence that names where the matches are, for a reply that has no place to list them. */
export function describeOpenMatches(matches: readonly OpenMatch[], name: string): string[] {
  const places = placesOf(matches);
  if (places.length === 0) return [];
  return [
    `${plural(places.length, "file")} that could not be traced may use ${name}: ${firstFew(places, FILES_NAMED)}. Check there.`,
  ];
}
