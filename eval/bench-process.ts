// Times whole processes, and reads the peak memory of Node's.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Preloaded, so that a process reports its own peak in the same way on any system. */
const REPORT_PEAK = `if (require("node:worker_threads").isMainThread) process.on("exit", () =>
  require("node:fs").writeFileSync(__filename + ".kb", String(process.resourceUsage().maxRSS)));`;

export class Scratch {
  readonly folder = mkdtempSync(join(tmpdir(), "mentu-nav-bench-"));
  private readonly preload = join(this.folder, "peak.cjs");
  /** Node's arguments for a process whose peak is wanted. */
  readonly reportPeak = ["--require", this.preload];

  constructor() {
    writeFileSync(this.preload, REPORT_PEAK);
  }

  /** Of the process that last ended. */
  takePeakMb(): number {
    const kilobytes = Number(readFileSync(`${this.preload}.kb`, "utf8"));
    rmSync(`${this.preload}.kb`);
    return kilobytes / 1024;
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** In milliseconds; NaN when the program is missing or fails. */
export function timeProcess(
  cwd: string,
  [program = "", ...args]: readonly string[],
  env: NodeJS.ProcessEnv = {},
): number {
  const started = performance.now();
  const { status } = spawnSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "ignore"],
    maxBuffer: 2 ** 28,
  });
  return status === 0 ? performance.now() - started : NaN;
}

/** One after another, in milliseconds. */
export async function timeEach<Item>(
  items: readonly Item[],
  action: (item: Item) => Promise<unknown>,
): Promise<number[]> {
  const times = [];
  for (const item of items) {
    const started = performance.now();
    await action(item);
    times.push(performance.now() - started);
  }
  return times;
}
