// What the measuring scripts share.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { sum } from "../src/collections.js";
import { messageOf } from "../src/errors.js";
import type { Snapshot } from "../src/index/snapshot.js";
import { PACKAGE_ROOT } from "../src/installation.js";
import { Session } from "../src/operations/session.js";
import { Roots } from "../src/workspace/roots.js";
import { readQuestions, type Question } from "./labels.js";

process.env.MENTU_NAV_TELEMETRY = "off";

export const CLI = join(PACKAGE_ROOT, "bin/mentu-nav.js");
export const SERVER = join(PACKAGE_ROOT, "bin/mentu-navigator-mcp.js");

export const mean = (numbers: readonly number[]): number => sum(numbers) / numbers.length;
export const percentile = (numbers: readonly number[], share: number): number =>
  numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length * share)] ?? NaN;
export const median = (numbers: readonly number[]): number => percentile(numbers, 0.5);

/** Ends a script with a message, not a stack trace. */
export async function runScript(main: () => Promise<void>): Promise<void> {
  try {
    await main();
  } catch (error) {
    console.error(messageOf(error));
    process.exitCode = 1;
  }
}

/** `npm run` moves to the project's folder; a path is meant from where the user stood. */
export function userPath(path: string): string {
  process.chdir(process.env.INIT_CWD ?? ".");
  return realpathSync(path);
}

export interface LabelledSet {
  readonly name: string;
  readonly root: string;
  readonly questions: readonly Question[];
}

/** Arguments come in pairs: a folder, then its questions. With none, the sample repository. */
export function setsFrom(args: readonly string[]): LabelledSet[] {
  if (args.length % 2 === 1) throw new Error("Give each folder with its question file: FOLDER QUESTIONS.jsonl");
  const paths = (
    args.length > 0 ? args : [join(PACKAGE_ROOT, "corpus"), join(PACKAGE_ROOT, "eval/questions.jsonl")]
  ).map(userPath);
  return paths.flatMap((root, at) =>
    at % 2 === 0 ? [{ name: basename(root), root, questions: readQuestions(paths[at + 1]!) }] : [],
  );
}

export const openSession = (root: string): Session =>
  new Session({ frontEnd: "cli", roots: () => new Roots([root], "Name a project's folder."), cache: false });

export async function snapshotOf(root: string): Promise<Snapshot> {
  const session = openSession(root);
  return session.withContext(undefined, {}, (context) => context.files()).finally(() => session.close());
}

export interface ServerOptions {
  readonly nodeArguments?: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
  readonly toolset?: string;
}

/** A real client on the built server. `call` gives the reply's text. */
export async function startServer(root: string, { nodeArguments = [], env, toolset = "all" }: ServerOptions = {}) {
  const client = new Client({ name: "eval", version: "1" });
  const args = [...nodeArguments, SERVER, "--toolset", toolset];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      cwd: root,
      env: { ...process.env, ...env } as Record<string, string>,
    }),
  );
  async function call(name: string, input: Record<string, unknown>): Promise<string> {
    const reply = await client.callTool({ name, arguments: input }, undefined, { timeout: 600_000 });
    const text = (reply.content as { text: string }[])[0]?.text ?? "";
    if (reply.isError) throw new Error(`${name} ${JSON.stringify(input)} failed: ${text}`);
    return text;
  }
  return { call, close: () => client.close() };
}

export type RunningServer = Awaited<ReturnType<typeof startServer>>;

/** As Markdown, ready for the docs. */
export function printTable(rows: readonly (readonly (string | number)[])[]): void {
  const cells = rows.map((row) => row.map(String));
  const widths = cells[0]!.map((_, column) => Math.max(3, ...cells.map((row) => row[column]?.length ?? 0)));
  cells.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  for (const row of cells) console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(" | ")} |`);
}
