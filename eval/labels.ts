// Labelled questions, and how hits are judged against them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../src/collections.js";
import type { LineRange } from "../src/text/lines.js";
import { asFields, asList, asText, tryParseJson } from "../src/text/values.js";

export interface Target extends Partial<LineRange> {
  readonly path: string;
}

export interface Question {
  readonly query: string;
  readonly targets: readonly Target[];
  /** Text that the first target holds, where the label has it. */
  readonly answer?: string;
  /** For an issue, the commit before its fix. Its targets are the functions that the fix edited. */
  readonly commit?: string;
  /** The lines that the fix edited, by file. */
  readonly edits?: Readonly<Record<string, readonly number[]>>;
}

export interface Pointer {
  readonly path: string;
  readonly range: LineRange;
}

/** One JSON object a line: `{q, path, answer}` for documents, `{q, rel, sec}` for code, or `{q, commit, edits, functions}` for issues. */
export function readQuestions(file: string): Question[] {
  return readFileSync(file, "utf8")
    .replace(/^\ufeff/, "")
    .split("\n")
    .flatMap((line, at) => {
      if (!line.trim()) return [];
      const { q, path, answer, rel, sec, commit, edits, functions } = asFields(tryParseJson(line));
      if (commit !== undefined && !/^[0-9a-f]{7,64}$/.test(asText(commit) ?? ""))
        throw new Error(`${file}:${at + 1} has a "commit" that is no commit id.`);
      const targets = [path, ...asList(rel), ...asList(sec), ...asList(functions)]
        .filter(Boolean)
        .map((target) => (typeof target === "string" ? { path: target } : (target as Target)));
      if (typeof q !== "string" || (targets.length === 0 && commit === undefined))
        throw new Error(`${file}:${at + 1} needs "q", and "path", "rel" or "commit".`);
      return [
        {
          query: q,
          targets,
          answer: asText(answer),
          commit: asText(commit),
          edits: asFields(edits) as Question["edits"],
        },
      ];
    });
}

export const titleOf = ({ query }: Question): string => query.trim().split("\n")[0]!;

export const covers = ({ path, range }: Pointer, target: Target): boolean =>
  path === target.path && range.end >= (target.start ?? 0) && range.start <= (target.end ?? Infinity);

const plain = (text: string): string => text.toLowerCase().replace(/[*_`]/g, "").replace(/\s+/g, " ");
export const holdsAnswer = (text: string, answer: string): boolean => plain(text).includes(plain(answer));

/** From 1; infinite when no hit covers a target. */
export const rankOf = (hits: readonly Pointer[], { targets }: Question): number =>
  hits.findIndex((hit) => targets.some((target) => covers(hit, target))) + 1 || Infinity;

/** The ranks by which every edited file, and every target, has been met. */
export function lastRankOf(
  hits: readonly Pointer[],
  { targets, edits = {} }: Question,
): { file: number; target: number } {
  const paths = [...new Set(hits.map(({ path }) => path))];
  return {
    file: Math.max(...Object.keys(edits).map((path) => paths.indexOf(path) + 1 || Infinity)),
    target: Math.max(...targets.map((target) => hits.findIndex((hit) => covers(hit, target)) + 1 || Infinity)),
  };
}

/** Binary NDCG@10. A target counts at the first hit that covers it, and a hit counts once. */
export function ndcgOf(hits: readonly Pointer[], { targets }: Question): number {
  const worth = (positions: readonly number[]): number => sum(positions.map((at) => 1 / Math.log2(at + 2)));
  const found = new Set(targets.map((target) => hits.slice(0, 10).findIndex((hit) => covers(hit, target))));
  return worth([...found].filter((at) => at >= 0)) / worth([...targets.slice(0, 10).keys()]);
}

const READ_CHARACTERS = 2_000;

/** Whether the answer lies in the first 2,000 characters of the hits' ranges. */
export function isAnswered(root: string, hits: readonly Pointer[], { targets, answer = "" }: Question): boolean {
  let read = 0;
  return hits.some(({ path, range }) => {
    const lines = readFileSync(join(root, path), "utf8").split("\n");
    const text = lines
      .slice(range.start - 1, range.end)
      .join("\n")
      .slice(0, READ_CHARACTERS - read);
    read += text.length;
    return path === targets[0]?.path && holdsAnswer(text, answer);
  });
}
