// Exact search for a question: the lines that hold its words as they were typed.
import { present, rounded, sum } from "../../collections.js";
import { contractKindOf, fileKindOf, isAgentFile } from "../../index/file-roles.js";
import { skipByName } from "../../index/skips.js";
import { symbolsOf } from "../../languages/symbols.js";
import { excerptAround } from "../../text/excerpt.js";
import { plural, splitLines } from "../../text/lines.js";
import { byPathThenLine } from "../../text/order.js";
import { escapeRegExp } from "../../text/regexp.js";
import type { Listing } from "../../workspace/listing.js";
import type { Workspace } from "../../workspace/workspace.js";
import { unreadNotes } from "../../workspace/unread.js";
import type { CallContext } from "../context.js";
import { filesThatMayHold } from "../grep/candidates.js";
import { requiredTexts } from "../grep/required-text.js";
import { findHandles } from "../handles/handles.js";
import { exactTerms } from "../handles/terms.js";

const MAX_TERMS = 8;
const MAX_FILES_READ = 1_000;
const FILES_PARSED = 20;

/** A line starts from the share of the question's weight that it holds, from 0 to 1, and gains these. */
const POINTS = { phrase: 0.5, definition: 0.4, wholeWords: 0.2, restOfFile: 0.2, path: 0.15, test: -0.15 };
/** Each further line of one file keeps this share of its score, so that one file cannot fill the list. */
const SAME_FILE_DECAY = 0.85;

export type Category = "definition" | "contract" | "instructions" | ReturnType<typeof fileKindOf>;

export interface MatchedLine {
  readonly path: string;
  readonly line: number;
  /** The column of the first match, in characters. */
  readonly column: number;
  readonly category: Category;
  readonly score: number;
  readonly snippet: string;
  readonly why: string;
}

interface Term {
  readonly text: string;
  readonly anywhere: RegExp;
  readonly asWord: RegExp;
  /** Rarer terms weigh more. All of them add up to 1. */
  readonly weight: number;
  readonly files: ReadonlySet<string>;
}

const weightOf = (terms: readonly Term[]): number => sum(terms.map((term) => term.weight));

async function weighTerms(
  workspace: Workspace,
  paths: readonly string[],
  texts: readonly string[],
  signal: AbortSignal,
): Promise<Term[]> {
  const terms: Term[] = [];
  for (const text of texts) {
    const required = requiredTexts(text, false);
    const files = new Set(
      required ? await filesThatMayHold(workspace, paths, required, { ignoreCase: true, signal }) : paths,
    );
    const weight = Math.log(1 + paths.length / (1 + files.size));
    const asWord = new RegExp(`(?<![\\p{L}\\p{N}_])${escapeRegExp(text)}(?![\\p{L}\\p{N}_])`, "iu");
    terms.push({ text, anywhere: new RegExp(escapeRegExp(text), "iu"), asWord, weight, files });
  }
  const total = weightOf(terms) || 1;
  return terms.map((term) => ({ ...term, weight: term.weight / total }));
}

function categoryOf(path: string): Category {
  return contractKindOf(path) ? "contract" : isAgentFile(path) ? "instructions" : fileKindOf(path);
}

function matchesIn(path: string, text: string, terms: readonly Term[], phrase: RegExp | undefined): MatchedLine[] {
  const inFile = terms.filter((term) => term.anywhere.test(text));
  const category = categoryOf(path);
  const filePoints =
    POINTS.restOfFile * weightOf(inFile) +
    POINTS.path * weightOf(terms.filter((term) => term.anywhere.test(path))) +
    (category === "test" ? POINTS.test : 0);
  return splitLines(inFile.length > 0 ? text : "").flatMap((line, at) => {
    const held = inFile.filter((term) => term.anywhere.test(line));
    if (held.length === 0) return [];
    const isPhrase = held.length > 1 && phrase?.test(line) === true;
    const wordPoints = POINTS.wholeWords * weightOf(held.filter((term) => term.asWord.test(line)));
    const score = weightOf(held) + wordPoints + filePoints + (isPhrase ? POINTS.phrase : 0);
    const column = [...line.slice(0, Math.min(...held.map((term) => line.search(term.anywhere))))].length + 1;
    const why = isPhrase ? "holds the whole phrase" : `holds ${held.map((term) => term.text).join(", ")}`;
    return [{ path, line: at + 1, column, category, score, snippet: line, why }];
  });
}

/** Lifts the lines that define something named by a term. */
async function markDefinitions(
  workspace: Workspace,
  lines: MatchedLine[],
  terms: readonly Term[],
): Promise<MatchedLine[]> {
  const path = lines[0]?.path ?? "";
  const { symbols } = await symbolsOf(path, workspace.tryReadText(path) ?? "");
  const names = new Map(symbols.filter((symbol) => !symbol.local).map((symbol) => [symbol.line, symbol.name]));
  return lines.map((matched) => {
    const name = names.get(matched.line) ?? "";
    const naming = terms.filter((term) => term.anywhere.test(name));
    if (naming.length === 0) return matched;
    const coverage = Math.min(1, sum(naming.map((term) => term.text.length)) / name.length);
    const score = matched.score + POINTS.definition * coverage * weightOf(naming);
    return {
      ...matched,
      category: matched.category === "source" ? "definition" : matched.category,
      score,
      why: `defines ${name}`,
    };
  });
}

const bestFirst = (a: MatchedLine, b: MatchedLine): number => b.score - a.score || byPathThenLine(a, b);

async function findLines(workspace: Workspace, listing: Listing, query: string, limit: number, signal: AbortSignal) {
  const paths = listing.files.filter((file) => !skipByName(file)).map(({ path }) => path);
  const words = exactTerms(query);
  const terms = await weighTerms(workspace, paths, words.slice(0, MAX_TERMS), signal);
  const phrase = new RegExp(escapeRegExp(query.trim().replace(/^[¿"']+|[?"']+$/g, "")), "iu");
  const candidates = paths
    .map((path) => ({ path, held: terms.filter((term) => term.files.has(path)) }))
    .filter(({ held }) => held.length > 0)
    .map(({ path, held }) => ({
      path,
      weight: weightOf(held) + POINTS.path * weightOf(held.filter((term) => term.anywhere.test(path))),
    }))
    .sort((a, b) => b.weight - a.weight);

  const byFile = candidates
    .slice(0, MAX_FILES_READ)
    .map(({ path }) => matchesIn(path, workspace.tryReadText(path) ?? "", terms, phrase).sort(bestFirst))
    .filter((lines) => lines.length > 0)
    .sort((a, b) => (b[0]?.score ?? 0) - (a[0]?.score ?? 0));
  const code = byFile.filter((lines) => lines[0]?.category === "source").slice(0, FILES_PARSED);
  for (const lines of code)
    byFile[byFile.indexOf(lines)] = (await markDefinitions(workspace, lines, terms)).sort(bestFirst);

  const hits = byFile
    .flatMap((lines) =>
      lines.slice(0, limit).map((line, at) => ({ ...line, score: rounded(line.score * SAME_FILE_DECAY ** at) })),
    )
    .sort(bestFirst)
    .slice(0, limit)
    .map((hit) => ({ ...hit, snippet: excerptAround(hit.snippet, hit.column) }));
  const matchedCount = sum(byFile.map((lines) => lines.length));
  const notes = [
    candidates.length > MAX_FILES_READ &&
      `Read only the ${plural(MAX_FILES_READ, "file")} with the rarest words. Add a rarer word, or use locate.`,
    words.length > MAX_TERMS && `Searched for the first ${MAX_TERMS} words only.`,
    matchedCount === 0 && "No line holds these words as typed. locate also matches their other forms.",
  ];
  return {
    hits,
    resultCount: hits.length,
    matchedCount,
    hasMore: matchedCount > hits.length,
    truncated: candidates.length > MAX_FILES_READ || words.length > MAX_TERMS,
    terms: terms.map((term) => term.text),
    notes: present(notes),
  };
}

const MOST_POINTERS = 3;

/** The lines that hold a question's words, and the documents whose frontmatter does. */
export async function answerQuery({ query, limit }: { query: string; limit: number }, context: CallContext) {
  const listing = await context.listing();
  const { hits, ...counts } = await findLines(context.workspace(), listing, query, limit, context.signal);
  const { pointers } = findHandles(context.workspace(), listing, { query, limit: Math.min(limit, MOST_POINTERS) });
  const question = { isEmpty: true, text: /\s/.test(query.trim()) ? undefined : query.trim() };
  const unread = hits.length === 0 ? unreadNotes({ workspace: context.workspace(), listing }, question) : [];
  return { hits, pointers, ...counts, notes: [...counts.notes, ...unread] };
}
