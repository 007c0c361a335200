// Ranks the test files that a change is most likely to break.
import { groupBy, rounded, sum } from "../collections.js";
import type { FileSet } from "../index/file-set.js";
import { fileKindOf, languageIdOf } from "../languages/catalog.js";
import { fileNameOf, folderOf } from "../languages/scans.js";
import { countNewlines } from "../text/lines.js";
import { STOP_WORDS } from "../text/natural-language.js";
import { byPathThenLine } from "../text/order.js";
import { wordsOf } from "../text/words.js";
import type { CoChange } from "./co-change.js";
import type { Edit } from "./edits.js";
import type { Caller } from "./reach.js";

/** The most that each kind of evidence can give. Code outweighs history, and both outweigh a name. */
const WEIGHTS = { changed: 10, calls: 1, imports: 0.8, names: 1, history: 1, topic: 0.7, fileName: 0.7, activity: 0.2 };
/** A fixture or helper is not something to run. */
const HELPER_SHARE = 0.5;
/** A file with none of these words declares no test. */
const DECLARING_WORDS = ["test", "tests", "it", "describe", "spec", "fact", "theory"];
const MAX_NAMES = 150;
const RECENT_COMMITS = 200;
/** That a test holds one of these too says nothing. */
const KEYWORDS = new Set(
  `else elif return const void null none true false self while break continue case switch default class function func async await
  import export static public private protected final throw raise catch string`.split(/\s+/),
);

export interface RelatedTest {
  readonly path: string;
  readonly line: number;
  readonly score: number;
  readonly why: string;
}

/** One reason to run one test file. `strength` is from 0 to 1. */
interface Clue {
  readonly path: string;
  readonly kind: keyof typeof WEIGHTS;
  readonly strength: number;
  readonly why: string;
  readonly line?: number;
  /** A name whose first use in the file is the place to look. */
  readonly name?: string;
}

export interface TestEvidence {
  readonly edits: readonly Edit[];
  readonly callers: readonly Caller[];
  /** Test files by the changed file that they import. */
  readonly importers: ReadonlyMap<string, readonly string[]>;
  readonly coChanges: readonly CoChange[];
  readonly history: readonly (readonly string[])[];
}

export const isTestCode = (path: string): boolean => fileKindOf(path) === "test" && languageIdOf(path) !== undefined;

const TEST_WORD = /^(?:tests?|specs?|it)$/;
const HELPER =
  /(?:^|\/)(?:conftest|__init__|setup|(?:test[_-]?)?(?:helpers?|utils?))\.\w+$|(?:^|\/)(?:fixtures?|testdata|support|helpers?|__mocks__)\//i;

const singular = (word: string): string => word.replace(/s$/, "");
const partsOf = (text: string): string[] => wordsOf(text).flatMap((word) => word.parts);

/** The words of a file's name; an index file goes by its folder's. */
function nameWords(path: string): string[] {
  const name = fileNameOf(path).replace(/\.\w+$/, "");
  const words = partsOf(/^(?:index|__init__|mod)$/.test(name) ? fileNameOf(folderOf(path)) : name);
  return words.filter((word) => !TEST_WORD.test(word)).map(singular);
}

/** From 0 to 1: how alike two files' names are, with their folders to break a tie. */
export function nameLikeness(source: string, test: string): number {
  const [ours, theirs] = [new Set(nameWords(source)), new Set(nameWords(test))];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  if (shared === 0) return 0;
  const folders = new Set(folderOf(test).split("/"));
  const sourceFolders = folderOf(source).split("/");
  const nearness = sourceFolders.filter((folder) => folders.has(folder)).length / sourceFolders.length;
  return (shared / (ours.size + theirs.size - shared)) ** 2 * (0.8 + 0.2 * nearness);
}

/** Evidence that many tests share says less about each. */
const specificity = (testCount: number): number => 1 / Math.sqrt(Math.max(1, testCount));

function callClues(callers: readonly Caller[]): Clue[] {
  const bySymbol = groupBy(
    callers.filter(({ path }) => isTestCode(path)),
    // Indirect calls are pooled by distance: many ways up to a facade that every test calls are one weak clue.
    ({ calls, depth }) => (depth === 1 ? calls : depth),
  );
  return [...bySymbol.values()].flatMap((sites) => {
    const byFile = groupBy(sites, ({ path }) => path);
    return [...byFile.values()].flatMap((inFile) =>
      inFile.slice(0, 1).map(({ path, line, calls, depth }) => ({
        path,
        line,
        kind: "calls" as const,
        strength: (specificity(byFile.size) * (1 - 0.3 / inFile.length)) / depth,
        why: depth === 1 ? `calls ${calls}` : `calls ${calls}, which reaches the change`,
      })),
    );
  });
}

/** Names of the changed symbols and on the changed lines, where few other files use them. */
function nameClues(files: FileSet, edits: readonly Edit[]): Clue[] {
  const symbolNames = new Set(
    edits.flatMap((edit) => edit.symbols.flatMap((symbol) => symbol.qualifiedName.split("."))),
  );
  const lineNames = edits
    .flatMap((edit) => [...edit.addedLines, ...edit.removedLines].join("\n").match(/[A-Za-z_]\w{3,63}/g) ?? [])
    .filter((name) => !KEYWORDS.has(name.toLowerCase()) && !STOP_WORDS.en.has(name.toLowerCase()));
  const clues = [...new Set([...symbolNames, ...lineNames])].slice(0, MAX_NAMES).flatMap((name) => {
    const holders = files.filesWithIdentifier(name);
    const tests = holders.filter(({ path }) => isTestCode(path));
    const strength =
      (symbolNames.has(name) ? 1 : 0.5) * specificity(tests.length) * specificity(holders.length - tests.length);
    return tests.map(({ path }) => ({ path, kind: "names" as const, strength, why: `mentions ${name}`, name }));
  });
  // Scaled so that a long change, with many names, counts no more than a short one.
  const totals = [...groupBy(clues, ({ path }) => path).values()].map((group) =>
    sum(group.map((clue) => clue.strength)),
  );
  const largest = totals.reduce((a, b) => Math.max(a, b), 1);
  return clues.map((clue) => ({ ...clue, strength: clue.strength / largest }));
}

/** Where one large file holds many features, their tests are named after the features: `union.test` for `parseUnion`. */
function topicClues(tests: readonly string[], edits: readonly Edit[]): Clue[] {
  const wordsIn = (text: string): Set<string> => new Set(partsOf(text).map(singular));
  const symbols = edits.flatMap((edit) => edit.symbols).slice(0, MAX_NAMES);
  const topics = [
    ...symbols.map(({ qualifiedName }) => ({
      name: qualifiedName,
      words: wordsIn(qualifiedName),
      weight: 0.9 * specificity(symbols.length / 3),
    })),
    ...edits.map(({ path, addedLines }) => ({
      name: `a line added to ${path}`,
      words: wordsIn(addedLines.join("\n")),
      weight: 0.6 * specificity(addedLines.length / 10),
    })),
  ];
  return tests.flatMap((path) => {
    const words = nameWords(path);
    const clues = topics.map((topic) => {
      const share = words.filter((word) => topic.words.has(word)).length / (words.length || 1);
      return { path, kind: "topic" as const, strength: topic.weight * share ** 3, why: `is named after ${topic.name}` };
    });
    return clues
      .sort((a, b) => b.strength - a.strength)
      .slice(0, 2)
      .filter(({ strength }) => strength > 0.1);
  });
}

function gatherClues(files: FileSet, { edits, callers, importers, coChanges }: TestEvidence): Clue[] {
  const tests = files.files.map(({ path }) => path).filter(isTestCode);
  const sources = edits.filter(({ path }) => fileKindOf(path) === "source");
  return [
    ...edits.map(({ path, symbols }) => ({
      path,
      kind: "changed" as const,
      strength: 1,
      why: "was changed",
      line: symbols[0]?.line,
    })),
    ...callClues(callers),
    ...[...importers].flatMap(([source, paths]) =>
      paths.map((path) => ({
        path,
        kind: "imports" as const,
        strength: specificity(paths.length),
        why: `imports ${source}`,
      })),
    ),
    ...nameClues(files, sources),
    ...topicClues(tests, sources),
    ...coChanges.map(({ path, with: source, together, of }) => ({
      path,
      kind: "history" as const,
      strength: Math.sqrt(together / (of + 2)) * (1 - 0.5 / together),
      why: `changed with ${source} in ${together} of ${of} commits`,
    })),
    ...sources.flatMap((source) =>
      tests.map((path) => ({
        path,
        kind: "fileName" as const,
        strength: nameLikeness(source.path, path),
        why: `is named like ${source.path}`,
      })),
    ),
  ].filter(({ path, strength }) => strength > 0 && isTestCode(path) && files.file(path));
}

/** Clues of one kind add up, but never past that kind's weight. */
function pointsOf(clues: readonly Clue[]): number {
  const [first] = clues;
  if (first?.kind === "names") return WEIGHTS.names * sum(clues.map((clue) => clue.strength));
  return first ? WEIGHTS[first.kind] * (1 - clues.reduce((rest, clue) => rest * (1 - clue.strength), 1)) : 0;
}

function lineOfName(files: FileSet, path: string, name: string | undefined): number {
  const text = name === undefined ? "" : (files.workspace.tryReadText(path) ?? "");
  return countNewlines(text, 0, Math.max(0, text.indexOf(name ?? ""))) + 1;
}

export function rankTests(
  files: FileSet,
  evidence: TestEvidence,
  limit: number,
): { tests: RelatedTest[]; total: number } {
  const recent = groupBy(evidence.history.slice(0, RECENT_COMMITS).flat(), (path) => path);
  const declaring = new Set(DECLARING_WORDS.flatMap((word) => files.filesWithIdentifier(word)).map(({ path }) => path));
  const isHelper = (path: string): boolean => HELPER.test(path) || !declaring.has(path);
  const ranked = [...groupBy(gatherClues(files, evidence), ({ path }) => path)].map(([path, clues]) => {
    const kinds = [...groupBy(clues, ({ kind }) => kind).values()]
      .map((group) => ({ points: pointsOf(group), best: group.reduce((a, b) => (b.strength > a.strength ? b : a)) }))
      .sort((a, b) => b.points - a.points);
    const activity = WEIGHTS.activity * (1 - 1 / Math.sqrt(1 + (recent.get(path)?.length ?? 0)));
    const score = rounded((sum(kinds.map(({ points }) => points)) + activity) * (isHelper(path) ? HELPER_SHARE : 1));
    return { path, line: 0, score, reasons: kinds.map(({ best }) => best) };
  });
  ranked.sort((a, b) => b.score - a.score || byPathThenLine(a, b));
  const tests = ranked.slice(0, limit).map(({ path, score, reasons }) => ({
    path,
    line: reasons.find((clue) => clue.line)?.line ?? lineOfName(files, path, reasons.find((clue) => clue.name)?.name),
    score,
    why: reasons
      .slice(0, 2)
      .map((clue) => clue.why)
      .join("; "),
  }));
  return { tests, total: ranked.length };
}
