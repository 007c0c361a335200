// Time and memory of a first answer, against tsserver's, and the time of a later page.
import { parse } from "yaml";
import { Scratch } from "./bench-process.js";
import { median, startServer } from "./harness.js";
import { sampleSymbols } from "./semantic-sample.js";
import { startTsserver, type Place } from "./semantic-tsserver.js";

/** Each figure is the median over the symbols. A first answer is timed from the start of the process. */
export interface SemanticFigures {
  readonly symbols: number;
  readonly firstAnswerMs: number;
  readonly tsserverFirstAnswerMs: number;
  readonly peakMb: number;
  readonly tsserverPeakMb: number;
  readonly laterPageMs: number;
  /** The target for this and `memoryRatio` is at most 1.2. */
  readonly timeRatio: number;
  readonly memoryRatio: number;
  /** The target is at most 0.1. */
  readonly laterPageRatio: number;
  readonly worstTimeRatio: number;
}

async function measureTsserver(root: string, place: Place, scratch: Scratch) {
  const started = performance.now();
  const tsserver = startTsserver(root, { nodeArguments: scratch.reportPeak });
  await tsserver.references(place);
  const firstMs = performance.now() - started;
  await tsserver.close();
  return { firstMs, peakMb: scratch.takePeakMb() };
}

async function measureOurs(root: string, { file, line, column }: Place, scratch: Scratch) {
  const started = performance.now();
  const { call, close } = await startServer(root, { nodeArguments: scratch.reportPeak });
  try {
    const first = await call("lsp_references", { file, line, column, pageSize: 1 });
    const answered = performance.now();
    const { result, presentation } = parse(first) as {
      result: { referenceSetId: string };
      presentation: { nextCursor?: string };
    };
    const asked = performance.now();
    await call("lsp_reference_page", { referenceSetId: result.referenceSetId, cursor: presentation.nextCursor });
    return { firstMs: answered - started, pageMs: performance.now() - asked };
  } finally {
    await close();
  }
}

/** `scope` is the folder, relative to `root`, that the symbols are drawn from. */
export async function benchSemantic(root: string, { symbols = 5, scope = "" } = {}): Promise<SemanticFigures> {
  const scratch = new Scratch();
  const runs: { theirs: { firstMs: number; peakMb: number }; firstMs: number; pageMs: number; peakMb: number }[] = [];
  try {
    for (const place of await sampleSymbols(root, symbols, scope)) {
      const theirs = await measureTsserver(root, place, scratch);
      runs.push({ theirs, ...(await measureOurs(root, place, scratch)), peakMb: scratch.takePeakMb() });
    }
  } finally {
    scratch.remove();
  }
  const middle = (pick: (run: (typeof runs)[number]) => number): number =>
    Number(median(runs.map(pick)).toPrecision(3));
  return {
    symbols: runs.length,
    firstAnswerMs: middle((run) => run.firstMs),
    tsserverFirstAnswerMs: middle((run) => run.theirs.firstMs),
    peakMb: middle((run) => run.peakMb),
    tsserverPeakMb: middle((run) => run.theirs.peakMb),
    laterPageMs: middle((run) => run.pageMs),
    timeRatio: middle((run) => run.firstMs / run.theirs.firstMs),
    memoryRatio: middle((run) => run.peakMb / run.theirs.peakMb),
    laterPageRatio: middle((run) => run.pageMs / run.firstMs),
    worstTimeRatio: Number(Math.max(...runs.map((run) => run.firstMs / run.theirs.firstMs)).toPrecision(3)),
  };
}
