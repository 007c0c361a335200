// The command line in a host's entry: a new one, or the user's own with our paths brought up to date.
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { PACKAGE_ROOT } from "../../installation.js";
import { asFields, asTexts } from "../../text/values.js";

export const SERVER_SCRIPT = join(PACKAGE_ROOT, "bin", "mentu-navigator-mcp.js");

/** Paths are absolute, since a host started from a desktop does not have the shell's PATH. */
export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
}

export interface LaunchRequest {
  readonly toolset?: string;
  readonly root?: string;
  /** Whether `root` takes the place of the first one that the entry has. */
  readonly movesRoot?: boolean;
}

const OUR_PROGRAM = /(?:^|[\\/])mentu-navigator(?:-mcp(?:\.\w+)?|@[^\\/]+)?$/;
const NODE = /(?:^|[\\/])node(?:\.exe)?$/;
export const NPX = /(?:^|[\\/])npx(?:\.cmd)?$/;
const ROOT = "--workspace-root";

/** The program and its arguments, under whichever keys the host has for them. */
export function wordsOf(entry: unknown): string[] {
  const { command, cmd, args, transport } = asFields(entry);
  const own = asTexts([command, cmd, args].flat());
  return own.length > 0 || transport === undefined ? own : wordsOf(transport);
}

/** Where a flag stands, as `--flag VALUE` or `--flag=VALUE`. */
function findFlag(args: readonly string[], flag: string): { at: number; length: number; value: string } | undefined {
  const at = args.findIndex((word) => word === flag || word.startsWith(`${flag}=`));
  if (at === -1) return undefined;
  return args[at] === flag
    ? { at, length: 2, value: args[at + 1] ?? "" }
    : { at, length: 1, value: args[at]!.slice(flag.length + 1) };
}

export const flagValue = ({ args }: Launch, flag: string): string | undefined => findFlag(args, flag)?.value;

function withFlag(args: readonly string[], flag: string, value: string | undefined): string[] {
  const { at = args.length, length = 0, value: old } = findFlag(args, flag) ?? {};
  return old === value ? [...args] : args.toSpliced(at, length, ...(value === undefined ? [] : [flag, value]));
}

/** What runs the script: Node, with any flags or wrapper that the user put before it. */
function runnerFor(before: readonly string[]): string[] {
  const node = before.findIndex((word) => NODE.test(word));
  if (node >= 0) return before.with(node, process.execPath);
  const npx = before.findIndex((word) => NPX.test(word));
  return [...(npx >= 0 ? before.slice(0, npx) : before), process.execPath];
}

/** `entry` is the one that the host has now, if any. */
export function launchFor(entry: unknown, { toolset, root, movesRoot }: LaunchRequest): Launch {
  const words = wordsOf(entry);
  const isValue = (at: number): boolean => words[at - 1] === ROOT;
  const program = words.findIndex((word, at) => OUR_PROGRAM.test(word) && !isValue(at));
  const firstFlag = words.findIndex((word) => word.startsWith("--"));
  let args = program >= 0 ? words.slice(program + 1) : firstFlag >= 0 ? words.slice(firstFlag) : [];
  if (!findFlag(args, "--tool-names")) args = withFlag(args, "--tool-names", "underscore");
  // An entry that is in use keeps its tools, since prompts and permissions may name them.
  if (toolset ?? words.length === 0) args = withFlag(args, "--toolset", toolset ?? "agent");
  const first = findFlag(args, ROOT)?.value;
  const isStale =
    first === undefined ||
    (first === "${workspaceFolder}" && !root) ||
    (isAbsolute(first) && !existsSync(first) && !!root);
  if (isStale || (movesRoot && root)) args = withFlag(args, ROOT, root);
  const [command = process.execPath, ...flags] = runnerFor(words.slice(0, Math.max(0, program)));
  return { command, args: [...flags, SERVER_SCRIPT, ...args] };
}
