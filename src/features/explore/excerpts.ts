// Shares a budget of bytes among hits. A definition that fits its share comes whole, and another as its head and best lines.
import { sum } from "../../collections.js";
import type { RatedLine } from "../../rank/line-worths.js";
import { toSafeJson } from "../../text/controls.js";
import type { LineRange } from "../../text/lines.js";

/** The definition or passage of one hit. */
export interface Source {
  readonly path: string;
  readonly range: LineRange;
  readonly lines: readonly RatedLine[];
  /** The line that names it, and the line that the hit points at. */
  readonly headLine: number;
  readonly hitLine: number;
  readonly within: string | undefined;
  readonly why: string;
}

export interface Excerpt {
  readonly path: string;
  readonly range: LineRange;
  /** The first excerpt of a hit has these. `partOf` is the whole definition, where some of it is left out. */
  readonly within?: string;
  readonly why?: string;
  readonly partOf?: LineRange;
  readonly text: string;
}

/** Each hit may take this share of what the better ones left, or the minimum. */
const SHARE = 0.35;
const MIN_SHARE_BYTES = 700;
/** A line that matches speaks for this many on each side. */
const REACH = 10;
/** Besides its path and its text. */
const EXCERPT_BYTES = 60;

export const bytesOf = (value: unknown): number => Buffer.byteLength(toSafeJson(value));

/** How much each line is wanted. Documentation is wanted only in a definition that comes whole. */
function prioritiesOf({ range, lines, headLine, hitLine }: Source): number[] {
  const [head, hit] = [headLine - range.start, hitLine - range.start];
  const worths = lines.map(({ worth, kind }) => (kind === "block-comment" ? 0 : worth));
  worths[hit] = worths.reduce((a, b) => Math.max(a, b), 1) * 2;
  return lines.map(({ kind }, at) => {
    if (at === head || at === hit) return Infinity;
    if (kind === "block-comment" || at < head) return -1;
    const first = Math.max(0, at - REACH);
    return sum(worths.slice(first, at + REACH + 1).map((worth, step) => worth / (2 + Math.abs(first + step - at))));
  });
}

/** Which lines to show within `allowance` bytes. `costs` has those of each line, and Infinity for one that is already shown. */
function chooseLines(source: Source, costs: readonly number[], allowance: number): boolean[] {
  const overhead = EXCERPT_BYTES + source.path.length;
  if (sum(costs) + overhead <= allowance) return costs.map(() => true);
  const priorities = prioritiesOf(source);
  const isChosen = costs.map(() => false);
  const wanted = [...costs.keys()].filter((at) => priorities[at]! >= 0 && costs[at]! < Infinity);
  for (const at of wanted.sort((a, b) => priorities[b]! - priorities[a]! || a - b)) {
    const neighbours = Number(isChosen[at - 1] ?? false) + Number(isChosen[at + 1] ?? false);
    const cost = costs[at]! + overhead * (1 - neighbours);
    if (cost > allowance && priorities[at]! < Infinity) break;
    if (cost > allowance) continue;
    allowance -= cost;
    isChosen[at] = true;
  }
  // A gap that is shorter than an excerpt's own fields is cheaper to show.
  for (let from = isChosen.indexOf(true), to; from >= 0; from = to) {
    to = isChosen.indexOf(true, from + 1);
    if (to > from + 1 && sum(costs.slice(from + 1, to)) <= overhead) isChosen.fill(true, from, to);
  }
  return isChosen;
}

function toExcerpts({ path, range, lines, within, why }: Source, isChosen: readonly boolean[]): Excerpt[] {
  const excerpts: Excerpt[] = [];
  const partOf = isChosen.includes(false) ? range : undefined;
  for (let from = isChosen.indexOf(true), to; from >= 0; from = isChosen.indexOf(true, to)) {
    to = isChosen.includes(false, from) ? isChosen.indexOf(false, from) : lines.length;
    const text = lines.slice(from, to).map((line) => line.text);
    const about = excerpts.length === 0 && { within, why, partOf };
    const shown = { start: range.start + from, end: range.start + to - 1 };
    if (text.some((line) => line.trim())) excerpts.push({ path, range: shown, ...about, text: text.join("\n") });
  }
  return excerpts;
}

/** The excerpts of as many of `sources` as fit in `budget` bytes of JSON. No line is shown twice. */
export function chooseExcerpts(sources: readonly Source[], budget: number): Map<Source, Excerpt[]> {
  const chosen = new Map<Source, Excerpt[]>();
  const shown: Excerpt[] = [];
  sources.forEach((source, rank) => {
    const { path, range, lines, within, why } = source;
    const earlier = shown.filter((excerpt) => excerpt.path === path);
    const isShown = (line: number): boolean => earlier.some(({ range }) => range.start <= line && line <= range.end);
    if (isShown(source.hitLine)) return;
    const costs = lines.map(({ text }, at) => (isShown(range.start + at) ? Infinity : bytesOf(text)));
    // What the later hits do not need is free for this one.
    const spare = budget - sum(sources.slice(rank + 1).map(wholeBytesOf));
    const share = Math.min(budget, Math.max(MIN_SHARE_BYTES, budget * SHARE, spare));
    const excerpts = toExcerpts(source, chooseLines(source, costs, share - bytesOf({ within, why, partOf: range })));
    if (excerpts.length === 0 || bytesOf(excerpts) > budget) return;
    budget -= bytesOf(excerpts);
    shown.push(...excerpts);
    chosen.set(source, excerpts);
  });
  return chosen;
}

const wholeBytesOf = ({ path, lines }: Source): number =>
  EXCERPT_BYTES * 2 + path.length + lines.reduce((bytes, { text }) => bytes + text.length + 2, 0);
