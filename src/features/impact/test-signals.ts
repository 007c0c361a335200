// The reasons to think that a change could break a test file.
import { groupBy, sum } from "../../collections.js";
import { fileKindOf, isTestCode } from "../../index/file-roles.js";
import { importedFiles } from "../../languages/imports.js";
import type { FileSet } from "../../workspace/file-set.js";
import { STOP_WORDS } from "../../text/natural-language.js";
import { isCoinedName } from "../../syntax/names.js";
import type { CoChange } from "./co-change.js";
import type { Edit } from "./edits.js";
import type { Caller } from "./reach.js";
import { nameLikeness, nameWords, singularWords } from "./test-names.js";
import { nearTestFilter, ownTestFilter } from "./test-scope.js";

/** That a test holds one of these too says nothing. */
const KEYWORDS = new Set(
  `else elif return const void null none true false self while break continue case switch default class function func async await
  import export static public private protected final throw raise catch string`.split(/\s+/),
);

/** Below this, a word on a changed line is the language's or the whole project's, such as `goto`. */
const MIN_NAME_STRENGTH = 0.05;
const MIN_TOPIC_STRENGTH = 0.1;
/** One feature may have this many test files of its name, such as a unit test and an end-to-end one. */
const FEW_NAMESAKES = 3;

/** Any two files meet in a commit now and then. */
const REGULAR = { together: 3, share: 1 / 3 };

/** One reason to run one test file. `strength` is from 0 to 1. */
export interface TestSignal {
  readonly path: string;
  readonly kind: "changed" | "calls" | "imports" | "names" | "history" | "topic" | "fileName";
  readonly strength: number;
  readonly why: string;
  readonly line?: number;
  /** A name whose first use in the file is the place to look. */
  readonly name?: string;
  /** It rests on a likeness of words, which tests of other packages show by chance. */
  readonly isLikeness?: boolean;
  /** It adds to other signals, but by itself counts only where there is nothing better. */
  readonly isWeak?: boolean;
}

export interface ChangeFacts {
  readonly edits: readonly Edit[];
  readonly callers: readonly Caller[];
  readonly coChanges: readonly CoChange[];
  readonly history: readonly (readonly string[])[];
}

/** Evidence that many tests share says less about each. */
const specificity = (testCount: number): number => 1 / Math.sqrt(Math.max(1, testCount));

function callSignals(callers: readonly Caller[]): TestSignal[] {
  const bySymbol = groupBy(
    callers.filter(({ path }) => isTestCode(path)),
    // Indirect calls are pooled by distance: many ways up to a facade that every test calls are one weak signal.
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

async function importSignals(files: FileSet, tests: readonly string[], edits: readonly Edit[]): Promise<TestSignal[]> {
  const importers = new Map<string, string[]>(edits.map(({ path }) => [path, []]));
  for (const path of edits.length > 0 ? tests : []) {
    for (const imported of await importedFiles(files, path)) importers.get(imported)?.push(path);
  }
  return [...importers].flatMap(([source, paths]) =>
    paths.map((path) => ({
      path,
      kind: "imports" as const,
      strength: specificity(paths.length),
      why: `imports ${source}`,
    })),
  );
}

/** Names of the changed symbols and on the changed lines, where few other files use them. */
function nameSignals(files: FileSet, edits: readonly Edit[]): TestSignal[] {
  const symbolNames = new Set(
    edits.flatMap((edit) => edit.symbols.flatMap((symbol) => symbol.qualifiedName.split("."))),
  );
  const lineNames = edits
    .flatMap((edit) => [...edit.addedLines, ...edit.removedLines].join("\n").match(/[A-Za-z_]\w{3,63}/g) ?? [])
    .filter((name) => !KEYWORDS.has(name.toLowerCase()) && !STOP_WORDS.en.has(name.toLowerCase()));
  const signals = [...new Set([...symbolNames, ...lineNames])].flatMap((name) => {
    const mentioning = files.filesWithIdentifier(name);
    const tests = mentioning.filter(({ path }) => isTestCode(path));
    const strength =
      (symbolNames.has(name) ? 1 : 0.5) * specificity(tests.length) * specificity(mentioning.length - tests.length);
    if (strength < MIN_NAME_STRENGTH && !symbolNames.has(name)) return [];
    const isLikeness = !symbolNames.has(name) || !isCoinedName(name);
    return tests.map(({ path }) => ({
      path,
      kind: "names" as const,
      strength,
      why: `mentions ${name}`,
      name,
      isLikeness,
    }));
  });
  // Scaled so that a long change, with many names, counts no more than a short one.
  const totals = [...groupBy(signals, ({ path }) => path).values()].map((group) =>
    sum(group.map((signal) => signal.strength)),
  );
  const largest = totals.reduce((a, b) => Math.max(a, b), 1);
  return signals.map((signal) => ({ ...signal, strength: signal.strength / largest }));
}

/** Where one large file holds many features, their tests are named after the features: `union.test` for `parseUnion`. */
function topicSignals(tests: readonly string[], edits: readonly Edit[]): TestSignal[] {
  const wordsIn = (text: string): Set<string> => new Set(singularWords(text));
  const symbols = edits.flatMap((edit) => edit.symbols);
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
  ].filter(({ weight }) => weight > MIN_TOPIC_STRENGTH);
  const named = tests.map((path) => ({ path, words: nameWords(path) }));
  const signals = topics.flatMap((topic) => {
    const sharing = named.flatMap(({ path, words }) => {
      const shared = words.filter((word) => topic.words.has(word));
      const strength = topic.weight * (shared.length / (words.length || 1)) ** 3;
      return strength > MIN_TOPIC_STRENGTH ? { path, shared, strength } : [];
    });
    // Many tests may be named by one word, such as `base`, and none of them after the symbol.
    return [...groupBy(sharing, ({ shared }) => shared.join()).values()].flatMap((alike) =>
      alike.map(({ path, strength }) => ({
        path,
        kind: "topic" as const,
        strength: strength / Math.max(1, alike.length / FEW_NAMESAKES),
        why: `is named after ${topic.name}`,
        isLikeness: true,
      })),
    );
  });
  return [...groupBy(signals, ({ path }) => path).values()].flatMap((own) =>
    own
      .sort((a, b) => b.strength - a.strength)
      .slice(0, 2)
      .filter(({ strength }) => strength > MIN_TOPIC_STRENGTH),
  );
}

export async function gatherSignals(files: FileSet, { edits, callers, coChanges }: ChangeFacts): Promise<TestSignal[]> {
  const changed = edits.map(({ path }) => path);
  const isOwn = ownTestFilter(changed);
  const tests = files.files.map(({ path }) => path).filter((path) => isTestCode(path) && isOwn(path));
  const sources = edits.filter(({ path }) => fileKindOf(path) === "source");
  const candidates = new Set(tests);
  const signals: TestSignal[] = [
    ...edits.map(({ path, symbols }) => ({
      path,
      kind: "changed" as const,
      strength: 1,
      why: "was changed",
      line: symbols[0]?.line,
    })),
    ...callSignals(callers),
    ...(await importSignals(files, tests, edits)),
    ...nameSignals(files, sources),
    ...topicSignals(tests, sources),
    ...coChanges.map(({ path, with: source, together, of }) => ({
      path,
      kind: "history" as const,
      strength: Math.sqrt(together / (of + 2)) * (1 - 0.5 / together),
      why: `changed with ${source} in ${together} of ${of} commits`,
      isWeak: together < REGULAR.together || together / of < REGULAR.share,
    })),
    ...sources.flatMap((source) =>
      tests.map((path) => ({
        path,
        kind: "fileName" as const,
        strength: nameLikeness(source.path, path),
        why: `is named like ${source.path}`,
        isLikeness: true,
      })),
    ),
  ].filter(({ path, strength }) => strength > 0 && candidates.has(path));
  const tied = new Set(signals.filter(({ isLikeness }) => !isLikeness).map(({ path }) => path));
  const isNear = nearTestFilter(files, changed);
  return signals.filter(({ path }) => tied.has(path) || isNear(path));
}
