// Ranks the test files that a change is most likely to break.
import { groupBy, rounded, sum } from "../../collections.js";
import type { FileSet } from "../../workspace/file-set.js";
import { countNewlines } from "../../text/lines.js";
import { byPathThenLine } from "../../text/order.js";
import { gatherSignals, type TestSignal, type ChangeFacts } from "./test-signals.js";

/** The most that each kind of signal can give. Code outweighs history, and both outweigh a name. */
const WEIGHTS = { changed: 10, calls: 1, imports: 0.8, names: 1, history: 1, topic: 0.7, fileName: 0.7, activity: 0.2 };
/** A fixture or helper is not something to run. */
const HELPER_SHARE = 0.5;
const HELPER =
  /(?:^|\/)(?:conftest|__init__|setup|_*(?:test[_-]?)?(?:helpers?|utils?))\.\w+$|(?:^|\/)(?:fixtures?|testdata|support|helpers?|__mocks__)\//i;
/** A file with none of these words declares no test. */
const DECLARING_WORDS = ["test", "tests", "it", "describe", "spec", "fact", "theory"];
const RECENT_COMMITS = 200;
/** A test is listed with this score and this share of the best. With weak signals alone, it needs the larger share. */
const FLOOR = { score: 0.2, share: 0.1, weakShare: 0.6 };
/** Fewer points are no reason. */
const MIN_POINTS = 0.1;

export interface RelatedTest {
  readonly path: string;
  readonly line: number;
  readonly score: number;
  readonly why: string;
}

/** Signals of one kind add up, but never past that kind's weight. */
function pointsOf(signals: readonly TestSignal[]): number {
  const [first] = signals;
  if (first?.kind === "names") return WEIGHTS.names * sum(signals.map((signal) => signal.strength));
  return first ? WEIGHTS[first.kind] * (1 - signals.reduce((rest, signal) => rest * (1 - signal.strength), 1)) : 0;
}

function lineOfName(files: FileSet, path: string, name: string | undefined): number {
  const text = name === undefined ? "" : (files.workspace.tryReadText(path) ?? "");
  return countNewlines(text, 0, Math.max(0, text.indexOf(name ?? ""))) + 1;
}

/** `total` counts the tests above the floor, and `weakCount` those below it. */
export async function rankTests(
  files: FileSet,
  facts: ChangeFacts,
  limit: number,
): Promise<{ tests: RelatedTest[]; total: number; weakCount: number }> {
  const recent = groupBy(facts.history.slice(0, RECENT_COMMITS).flat(), (path) => path);
  const declaring = new Set(DECLARING_WORDS.flatMap((word) => files.filesWithIdentifier(word)).map(({ path }) => path));
  const isHelper = (path: string): boolean => HELPER.test(path) || !declaring.has(path);
  const scored = [...groupBy(await gatherSignals(files, facts), ({ path }) => path)].map(([path, signals]) => {
    const kinds = [...groupBy(signals, ({ kind }) => kind).values()]
      .map((group) => ({ points: pointsOf(group), best: group.reduce((a, b) => (b.strength > a.strength ? b : a)) }))
      .sort((a, b) => b.points - a.points);
    const activity = WEIGHTS.activity * (1 - 1 / Math.sqrt(1 + (recent.get(path)?.length ?? 0)));
    const score = rounded((sum(kinds.map(({ points }) => points)) + activity) * (isHelper(path) ? HELPER_SHARE : 1));
    const reasons = kinds.filter(({ points }, at) => at === 0 || points >= MIN_POINTS).map(({ best }) => best);
    const isChanged = signals.some(({ kind }) => kind === "changed");
    const isWeak = reasons.every((signal) => signal.isWeak);
    return { path, line: 0, score, reasons, isChanged, isWeak };
  });
  const best = scored.reduce(
    (most, { score, isChanged }) => Math.max(most, isChanged ? score - WEIGHTS.changed : score),
    0,
  );
  const ranked = scored.filter(
    ({ score, isWeak }) => score >= Math.max(FLOOR.score, best * (isWeak ? FLOOR.weakShare : FLOOR.share)),
  );
  ranked.sort((a, b) => b.score - a.score || byPathThenLine(a, b));
  const tests = ranked.slice(0, limit).map(({ path, score, reasons }) => ({
    path,
    line:
      reasons.find((signal) => signal.line)?.line ??
      lineOfName(files, path, reasons.find((signal) => signal.name)?.name),
    score,
    why: reasons
      .slice(0, 2)
      .map((signal) => signal.why)
      .join("; "),
  }));
  return { tests, total: ranked.length, weakCount: scored.length - ranked.length };
}
