// Fits one column of the weights to examples, and measures the fit on sets that it has not seen.
import { groupBy, sum } from "../../src/collections.js";
import { select } from "../../src/rank/selection.js";
import { REPORT_WEIGHTS, WEIGHTS, type DiscountName, type SignalName, type Weights } from "../../src/rank/weights.js";
import { mean, printTable } from "../harness.js";
import { lastRankOf, ndcgOf, rankOf } from "../labels.js";
import type { Example } from "./examples.js";
import { fit, lossOf, PENALTY_SCALE, type List } from "./softmax.js";

const FOLDS = 4;
/** These keep a promise of the manual or serve labels that no set has, so no fit may trade them away. */
const FIXED = new Set<string>([
  "pinned",
  "title",
  "verbatim",
  "path",
  "path-query",
  "document",
  "weak-source",
  "demoted",
]);
/** A signal or a discount that fewer queries have keeps its value. */
const MIN_QUERIES = 15;

interface Model {
  readonly signals: readonly SignalName[];
  readonly discounts: readonly DiscountName[];
  readonly current: Weights;
  readonly side: "code" | "prose";
}

function modelFor(examples: readonly Example[]): Model {
  const { column } = examples[0]!;
  const current = column === "report" ? REPORT_WEIGHTS : WEIGHTS;
  const side = column === "prose" ? "prose" : "code";
  const fitted = <Name extends string>(names: Name[], part: "signals" | "discounts"): Name[] =>
    names.filter((name) => {
      const has = ({ candidates }: Example): boolean =>
        candidates.some((each) => each.isProse === (side === "prose") && (each[part] as Record<string, number>)[name]);
      return !FIXED.has(name) && examples.filter(has).length >= MIN_QUERIES;
    });
  const used = (Object.keys(current.signals) as SignalName[]).filter((name) => current.signals[name]![side] > 0);
  return {
    current,
    side,
    signals: fitted(used, "signals"),
    discounts: fitted(
      (Object.keys(current.discounts) as DiscountName[]).filter((name) => current.discounts[name]! < 1),
      "discounts",
    ),
  };
}

function listOf(
  { candidates: all, question, isTitle }: Example,
  { signals, discounts, side }: Model,
  setWorth: number,
): List {
  const candidates = all.filter(({ isProse }) => isProse === (side === "prose"));
  const paths = new Set(question.targets.map(({ path }) => path));
  const files = [...groupBy(candidates.keys(), (at) => candidates[at]!.path)];
  // A title repeats what its issue says, so it counts for half.
  const worth = setWorth * (isTitle ? 0.5 : 1);
  const rightCount = Math.max(question.targets.length, candidates.filter(({ isRight }) => isRight).length);
  return {
    rows: candidates.map((each) =>
      Float64Array.of(
        ...signals.map((name) => each.signals[name] ?? 0),
        ...discounts.map((name) => each.discounts[name] ?? 0),
      ),
    ),
    files: files.map(([, own]) => own),
    rowShares: candidates.map(({ isRight }) => (isRight ? worth / rightCount : 0)),
    fileShares: files.map(([path]) => (paths.has(path) ? worth / paths.size : 0)),
  };
}

/** The weights are scaled so that the best scores stay as high as they are, since the other columns compete with those. */
function weightsOf(
  { signals, discounts, current, side }: Model,
  parameters: Float64Array,
  lists: readonly List[],
): Weights {
  const heightOf = (weights: readonly number[]): number =>
    sum(
      lists.map(({ rows }) => Math.max(0, ...rows.map((row) => sum(weights.map((weight, at) => weight * row[at]!))))),
    );
  const scale =
    heightOf(signals.map((name) => current.signals[name]![side])) /
    heightOf([...parameters.subarray(0, signals.length)]);
  const fitted = signals.map(
    (name, at) => [name, { ...current.signals[name], [side]: parameters[at]! * scale }] as const,
  );
  const factors = discounts.map(
    (name, at) => [name, Math.exp(-parameters[signals.length + at]! / PENALTY_SCALE)] as const,
  );
  return {
    words: current.words,
    signals: { ...current.signals, ...Object.fromEntries(fitted) },
    discounts: { ...current.discounts, ...Object.fromEntries(factors) },
  };
}

function figuresOf({ column, candidates, question, isTitle }: Example, weights: Weights): Record<string, number> {
  const hits = select(candidates, 20, weights);
  if (column === "code") return { "NDCG@10": ndcgOf(hits, question) };
  const rank = rankOf(hits, question);
  if (column === "prose")
    return { "hit@1": Number(rank <= 1), "hit@8": Number(rank <= 8), "answer first": Number(hits[0]?.isRight) };
  const { file, target } = lastRankOf(hits, question);
  if (isTitle) return { "function@10, by the title": Number(target <= 10) };
  return { "file@1": Number(file <= 1), "file@5": Number(file <= 5), "function@10": Number(target <= 10) };
}

/** Each set goes whole to the fold that is smallest so far. */
function foldsOf(examples: readonly Example[]): Set<string>[] {
  const sets = [...groupBy(examples, ({ set }) => set)].sort(([, a], [, b]) => b.length - a.length);
  const folds = sets.slice(0, FOLDS).map(() => ({ names: new Set<string>(), size: 0 }));
  for (const [name, { length }] of sets) {
    const smallest = folds.reduce((a, b) => (b.size < a.size ? b : a));
    smallest.names.add(name);
    smallest.size += length;
  }
  return folds.map(({ names }) => names);
}

/** `examples` are of one column, and of two sets or more. */
export function reportFit(examples: readonly Example[]): void {
  const model = modelFor(examples);
  const { signals, discounts, current, side } = model;
  const sets = groupBy(examples, ({ set }) => set);
  // A large set counts by the root of its size, so that its habits do not become the rule.
  const worthOf = (set: string): number => Math.min(1, Math.sqrt(examples.length / sets.size / sets.get(set)!.length));
  const lists = examples.map((example) => listOf(example, model, worthOf(example.set)));
  const problemOf = (isIn: (set: string) => boolean) => ({
    lists: lists.filter(({ rows }, at) => rows.length > 0 && isIn(examples[at]!.set)),
    signalCount: signals.length,
  });
  const whole = fit(
    problemOf(() => true),
    new Float64Array(signals.length + discounts.length).fill(0.5),
  );
  const folds = foldsOf(examples).map((names) => {
    const [seen, unseen] = [problemOf((set) => !names.has(set)), problemOf((set) => names.has(set))];
    const parameters = fit(seen, whole);
    return { names, seen, unseen, parameters, weights: weightsOf(model, parameters, seen.lists) };
  });
  const gainOf = (at: number): string =>
    sum(
      folds.map(
        ({ seen, unseen, parameters }) => lossOf(unseen, fit(seen, parameters, at)) - lossOf(unseen, parameters),
      ),
    ).toFixed(1);
  const fitted = weightsOf(model, whole, lists);
  printTable([
    ["Signal or discount", "Now", "Fitted", "Held-out gain"],
    ...signals.map((name, at) => [
      name,
      ...[current, fitted].map((each) => each.signals[name]![side].toFixed(2)),
      gainOf(at),
    ]),
    ...discounts.map((name, at) => [
      name,
      ...[current, fitted].map((each) => each.discounts[name]!.toFixed(2)),
      gainOf(signals.length + at),
    ]),
  ]);
  const variants: Record<string, (set: string) => Weights> = {
    Now: () => current,
    Fitted: () => fitted,
    "Held out": (set) => folds.find(({ names }) => names.has(set))!.weights,
  };
  const rows = Object.entries(variants).map(([name, weightsFor]) => {
    const figures = examples.flatMap((example) => Object.entries(figuresOf(example, weightsFor(example.set))));
    return { name, figures: [...groupBy(figures, ([figure]) => figure)] };
  });
  console.log();
  printTable([
    ["Weights", ...rows[0]!.figures.map(([figure]) => figure)],
    ...rows.map(({ name, figures }) => [
      name,
      ...figures.map(([, values]) => mean(values.map(([, value]) => value)).toFixed(3)),
    ]),
  ]);
}
