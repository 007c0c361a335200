import type { Workspace } from "../../workspace/workspace.js";
import { runRipgrep } from "./ripgrep.js";

/** Keeps a command line under each system's limit. */
const BATCH_CHARACTERS = process.platform === "win32" ? 24_000 : 100_000;

/** Matches ASCII `text` as UTF-8, Latin-1 or UTF-16 of either order, where a zero lies between its characters. */
const inAnyEncoding = (text: string): string =>
  [...text].map((character) => `\\x{${character.charCodeAt(0).toString(16)}}`).join("\\x00?");

function* batchesOf(paths: readonly string[]): Generator<string[]> {
  let batch: string[] = [];
  let length = 0;
  for (const path of paths) {
    batch.push(path);
    length += path.length + 4;
    if (length < BATCH_CHARACTERS) continue;
    yield batch;
    batch = [];
    length = 0;
  }
  if (batch.length > 0) yield batch;
}

/** `paths` without those that surely hold none of `texts`. A file that ripgrep cannot read stays in. */
export async function filesThatMayHold(
  workspace: Workspace,
  paths: readonly string[],
  texts: readonly string[],
  { ignoreCase, signal }: { readonly ignoreCase: boolean; readonly signal?: AbortSignal },
): Promise<string[]> {
  const args = ["--files-without-match", "--null", "--no-messages", ignoreCase ? "--ignore-case" : "--case-sensitive"];
  args.push(...texts.map((text) => `--regexp=${inAnyEncoding(text)}`), "--");
  const candidates: string[] = [];
  for (const batch of batchesOf(paths)) {
    // The prefix keeps a file named "-" from meaning standard input.
    const { stdout } = await runRipgrep([...args, ...batch.map((path) => `./${path}`)], {
      cwd: workspace.root,
      signal,
    });
    const without = new Set(stdout.split("\0"));
    candidates.push(...batch.filter((path) => !without.has(`./${path}`)));
  }
  return candidates;
}
