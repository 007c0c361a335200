// Fits weights by a listwise softmax: the labelled candidates of a query should take the probability that their scores
// give them. A score is `(weights · signals) × exp(-penalties · discounts / 10)`, and no parameter goes below 0.

/** One query's candidates. */
export interface List {
  /** A row for each candidate: its signals, then its discounts. */
  readonly rows: readonly Float64Array[];
  /** The candidates of each file. A file scores as its best one does. */
  readonly files: readonly (readonly number[])[];
  /** The share of the labels that each candidate has, and that each file has. */
  readonly rowShares: readonly number[];
  readonly fileShares: readonly number[];
}

export interface Problem {
  readonly lists: readonly List[];
  readonly signalCount: number;
}

interface Derivatives {
  readonly gradient: Float64Array;
  /** Gauss and Newton's stand-in for the second derivatives. Only its lower triangle is filled. */
  readonly curvature: Float64Array[];
}

/** Scores run to about ten, so this makes a penalty move a score as much as a weight does. */
export const PENALTY_SCALE = 10;
const RIDGE = 0.3;
const MAX_STEPS = 20;
const SMALL_GAIN = 0.1;
/** A candidate that is less likely than this adds no curvature worth its cost. */
const NEGLIGIBLE = 1e-3;

function scoreOf(row: Float64Array, parameters: Float64Array, signalCount: number): { score: number; factor: number } {
  let [total, penalty] = [0, 0];
  for (let at = 0; at < signalCount; at++) total += row[at]! * parameters[at]!;
  for (let at = signalCount; at < row.length; at++) penalty += row[at]! * parameters[at]!;
  const factor = Math.exp(-penalty / PENALTY_SCALE);
  return { score: total * factor, factor };
}

/** The cross-entropy of one softmax. `slopes` has each score's derivatives, where they are wanted. */
function crossEntropy(
  scores: number[],
  shares: readonly number[],
  slopes?: Float64Array[],
  into?: Derivatives,
): number {
  const top = Math.max(...scores);
  const logTotal = top + Math.log(scores.reduce((total, score) => total + Math.exp(score - top), 0));
  const mass = shares.reduce((total, share) => total + share, 0);
  if (slopes && into && mass > 0) {
    const chances = scores.map((score) => Math.exp(score - logTotal));
    const mean = new Float64Array(into.gradient.length);
    slopes.forEach((slope, at) => {
      for (let i = 0; i < mean.length; i++) {
        mean[i]! += chances[at]! * slope[i]!;
        into.gradient[i]! += (chances[at]! * mass - shares[at]!) * slope[i]!;
      }
    });
    slopes.forEach((slope, at) => {
      for (let i = 0; chances[at]! > NEGLIGIBLE && i < mean.length; i++) {
        const [row, spread] = [into.curvature[i]!, chances[at]! * mass * (slope[i]! - mean[i]!)];
        for (let j = 0; j <= i; j++) row[j]! += spread * (slope[j]! - mean[j]!);
      }
    });
  }
  return scores.reduce((loss, score, at) => loss + shares[at]! * (logTotal - score), 0);
}

export function lossOf({ lists, signalCount }: Problem, parameters: Float64Array, into?: Derivatives): number {
  let loss = 0;
  for (const { rows, files, rowShares, fileShares } of lists) {
    const scored = rows.map((row) => scoreOf(row, parameters, signalCount));
    const scores = scored.map(({ score }) => score);
    const slopes =
      into &&
      scored.map(({ score, factor }, at) =>
        rows[at]!.map((value, i) => value * (i < signalCount ? factor : -score / PENALTY_SCALE)),
      );
    const best = files.map((own) => own.reduce((a, b) => (scores[b]! > scores[a]! ? b : a)));
    loss += crossEntropy(scores, rowShares, slopes, into);
    loss += crossEntropy(
      best.map((at) => scores[at]!),
      fileShares,
      slopes && best.map((at) => slopes[at]!),
      into,
    );
  }
  return loss;
}

/** The minimum of the quadratic around `start`, one coordinate at a time, which makes the bounds easy to keep. */
function newtonTarget(
  start: Float64Array,
  { gradient, curvature }: Derivatives,
  isFree: readonly boolean[],
): Float64Array {
  const target = start.slice();
  const slope = gradient.map((value, at) => value + RIDGE * start[at]!);
  for (let sweep = 0; sweep < 300; sweep++) {
    target.forEach((value, i) => {
      const move = (isFree[i] ? Math.max(0, value - slope[i]! / (curvature[i]![i]! + RIDGE)) : 0) - value;
      target[i]! += move;
      for (let j = 0; j < slope.length; j++)
        slope[j]! += move * (j === i ? curvature[i]![i]! + RIDGE : curvature[Math.max(i, j)]![Math.min(i, j)]!);
    });
  }
  return target;
}

/** The parameter at `without` is held at 0. */
export function fit(problem: Problem, start: Float64Array, without = -1): Float64Array {
  const isFree = Array.from(start, (_, at) => at !== without);
  const ridgeOf = (parameters: Float64Array): number =>
    parameters.reduce((total, value) => total + (RIDGE * value ** 2) / 2, 0);
  let best = start.map((value, at) => (isFree[at] ? value : 0));
  for (let step = 0; step < MAX_STEPS; step++) {
    const from = best;
    const zeros = (): Float64Array => new Float64Array(from.length);
    const derivatives = { gradient: zeros(), curvature: Array.from(from, zeros) };
    const loss = lossOf(problem, from, derivatives) + ridgeOf(from);
    const target = newtonTarget(from, derivatives, isFree);
    let gain = 0;
    for (let share = 1; share > 0.05 && gain <= 0; share /= 2) {
      const tried = from.map((value, at) => value + share * (target[at]! - value));
      gain = loss - lossOf(problem, tried) - ridgeOf(tried);
      if (gain > 0) best = tried;
    }
    if (gain < SMALL_GAIN) break;
  }
  return best;
}
