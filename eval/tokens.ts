// Tokens read until the answer is reached: locate and read_range, beside ripgrep and opening files.
// Usage: npm run eval:tokens [-- FOLDER QUESTIONS.jsonl ...]
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { rgPath } from "@vscode/ripgrep";
import { sum } from "../src/collections.js";
import { STOP_WORDS } from "../src/text/natural-language.js";
import { compareText } from "../src/text/order.js";
import { fold } from "../src/text/words.js";
import { median, printTable, runScript, setsFrom, startServer, type RunningServer } from "./harness.js";
import { covers, holdsAnswer, type Pointer, type Question } from "./labels.js";
import { tokensIn } from "./token-count.js";

/** Reads the hits' ranges in order, and stops at the one with the answer. */
async function navigate({ call }: RunningServer, { query, targets, answer }: Question) {
  const reply = await call("locate", { query });
  let tokens = tokensIn(reply);
  for (const hit of (JSON.parse(reply) as { hits: Pointer[] }).hits) {
    const read = await call("read_range", { path: hit.path, ...hit.range });
    tokens += tokensIn(read);
    const isTarget = targets.some((target) => covers(hit, target));
    if (isTarget && holdsAnswer((JSON.parse(read) as { text: string }).text, answer ?? ""))
      return { tokens, isReached: true };
  }
  return { tokens, isReached: false };
}

const fileTokens = new Map<string, number>();

function tokensOfFile(path: string): number {
  if (!fileTokens.has(path)) fileTokens.set(path, tokensIn(readFileSync(path, "utf8")));
  return fileTokens.get(path)!;
}

/** Counts the lines with any of the question's words, then opens files, most lines first, until it opens a target. */
function grepAndOpen(root: string, { query, targets }: Question): number {
  const all = query.match(/[\p{L}\p{N}_]+/gu) ?? [query];
  const words = all.filter((word) => !Object.values(STOP_WORDS).some((stop) => stop.has(fold(word))));
  const patterns = (words.length > 0 ? words : all).flatMap((word) => ["-e", word]);
  const args = ["--no-config", "--count", "--ignore-case", "--fixed-strings", "--path-separator=/", ...patterns];
  const { stdout } = spawnSync(rgPath, args, {
    cwd: root,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: 2 ** 28,
  });
  const paths = [...stdout.matchAll(/^(.+):(\d+)$/gm)]
    .sort((a, b) => Number(b[2]) - Number(a[2]) || compareText(a[1]!, b[1]!))
    .map(([, path]) => path!);
  const opened = paths.slice(
    0,
    paths.findIndex((path) => targets.some((target) => target.path === path)) + 1 || undefined,
  );
  return tokensIn(stdout) + sum(opened.map((path) => tokensOfFile(join(root, path))));
}

interface Cost {
  readonly tokens: number;
  readonly isReached: boolean;
  readonly grep: number;
}

function rowOf(name: string, costs: readonly Cost[]): (string | number)[] {
  // Where no hit has the answer, the reader still has to grep.
  const ours = costs.map(({ tokens, isReached, grep }) => tokens + (isReached ? 0 : grep));
  const theirs = costs.map(({ grep }) => grep);
  const reached = costs.filter(({ isReached }) => isReached).length;
  const ratios = [median(theirs) / median(ours), sum(theirs) / sum(ours)];
  return [name, `${reached}/${costs.length}`, median(ours), median(theirs), ...ratios.map((ratio) => ratio.toFixed(1))];
}

await runScript(async () => {
  const rows = [];
  const all: Cost[] = [];
  for (const { name, root, questions } of setsFrom(process.argv.slice(2))) {
    const server = await startServer(root);
    const costs: Cost[] = [];
    try {
      for (const question of questions)
        costs.push({ ...(await navigate(server, question)), grep: grepAndOpen(root, question) });
    } finally {
      await server.close();
    }
    rows.push(rowOf(name, costs));
    all.push(...costs);
  }
  const header = ["Set", "Reached", "Median, ours", "Median, rg", "Ratio of medians", "Ratio of totals"];
  printTable([header, ...rows, ...(rows.length > 1 ? [rowOf("all", all)] : [])]);
});
