// The binding of `wasm/rank/`, which does the arithmetic for each posting and each matching file. It needs no warm-up.
import type { Snapshot, TermEntry } from "../index/snapshot.js";
import { instantiate, type Global, type WithMemory } from "../webassembly.js";
import { statisticsOf, type Statistics } from "./statistics.js";

export type MeasureColumn =
  "file" | "definitions" | "fileName" | "folder" | "title" | "coverage" | "named" | "defines" | "definesType";
type FloatColumn =
  MeasureColumn | keyof Statistics["lengths"] | "bestPassages" | "passageScores" | "passageNames" | "totals" | "spare";
type IntegerColumn =
  "matchedPassages" | "passageSlots" | "passageWords" | "isSpanish" | "isProse" | "isPrimary" | "matched" | "chosen";
type Variable = FloatColumn | IntegerColumn | "postings" | "bestPrimary" | "bestCode" | "bestProse";

/** Each is explained where `wasm/rank/main.ts` takes it from. */
interface Exports extends WithMemory, Record<Variable, Global> {
  startSnapshot(files: number, passages: number, meanWords: number): void;
  placePassages(from: number, to: number, slots: number): void;
  startQuery(): void;
  countPostings(
    size: number,
    passage: number,
    weight: number,
    fields: number,
    unwanted: number,
    matches: boolean,
  ): void;
  scorePassages(weight: number): number;
  scoreFiles(weight: number, covers: boolean, isName: boolean): void;
  finishQuery(): number;
  findBest(values: number, count: number): void;
  addToTotals(values: number, count: number, codeWeight: number, proseWeight: number): void;
}

/** See `wasm/rank/host.ts`. */
interface Limits {
  readonly fileLimit: number;
  readonly passageLimit: number;
  readonly postingsLimit: number;
}

function needsOf({ files, segments, passageLimit }: Snapshot): Limits {
  return {
    fileLimit: Math.max(files.length, ...segments.map(({ slots }) => slots.length)),
    passageLimit,
    postingsLimit: Math.max(0, ...segments.map(({ segment }) => segment.sections.postings.length)),
  };
}

/** Memory that is never written takes no room, and a repository grows a little at a time. */
const withRoom = (needed: number): number => Math.max(1 << 16, needed * 2);

export class RankKernel {
  private static shared: RankKernel | undefined;

  readonly wasm: Exports;
  private isNamedAfterTerm: ((slot: number) => boolean) | undefined;
  private readonly bytes: Uint8Array;
  /** Holds one at most, without keeping it alive. */
  private loaded = new WeakSet<Snapshot>();

  private constructor(private readonly limits: Limits) {
    this.wasm = instantiate("rank", { ...limits, isNamedAfterTerm: (slot: number) => this.isNamedAfterTerm?.(slot) });
    this.bytes = new Uint8Array(this.wasm.memory.buffer);
  }

  /** One serves all repositories, so what it holds is valid until the next query. */
  static for(snapshot: Snapshot): RankKernel {
    if (RankKernel.shared?.loaded.has(snapshot)) return RankKernel.shared;
    const needs = needsOf(snapshot);
    if (!RankKernel.shared?.fits(needs)) {
      RankKernel.shared = new RankKernel({
        fileLimit: withRoom(needs.fileLimit),
        passageLimit: withRoom(needs.passageLimit),
        postingsLimit: withRoom(needs.postingsLimit),
      });
    }
    RankKernel.shared.load(snapshot);
    return RankKernel.shared;
  }

  floats(column: FloatColumn, length: number): Float32Array {
    return new Float32Array(this.bytes.buffer, this.wasm[column].value, length);
  }

  integers(column: IntegerColumn, length: number): Int32Array {
    return new Int32Array(this.bytes.buffer, this.wasm[column].value, length);
  }

  /** A column from elsewhere is copied in, over the last such. */
  addressOf(values: Float32Array | Int32Array): number {
    if (values.buffer === this.bytes.buffer) return values.byteOffset;
    this.bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), this.wasm.spare.value);
    return this.wasm.spare.value;
  }

  /** Copies a term's postings in, and returns their size. */
  loadPostings({ live, term }: TermEntry): number {
    const { postings, postingStarts } = live.segment.sections;
    const own = postings.subarray(postingStarts[term], postingStarts[term + 1]);
    this.bytes.set(own, this.wasm.postings.value);
    return own.length;
  }

  /** `isNamedAfterTerm` is given for a term that was written as a name. */
  scoreFiles(weight: number, covers: boolean, isNamedAfterTerm?: (slot: number) => boolean): void {
    this.isNamedAfterTerm = isNamedAfterTerm;
    this.wasm.scoreFiles(weight, covers, isNamedAfterTerm !== undefined);
    // It would keep its snapshot alive.
    this.isNamedAfterTerm = undefined;
  }

  private fits({ fileLimit, passageLimit, postingsLimit }: Limits): boolean {
    const { limits } = this;
    return (
      fileLimit <= limits.fileLimit && passageLimit <= limits.passageLimit && postingsLimit <= limits.postingsLimit
    );
  }

  private load(snapshot: Snapshot): void {
    const { files, segments, passageLimit } = snapshot;
    const statistics = statisticsOf(snapshot);
    for (const { segment, slots, passageBase } of segments) {
      this.integers("passageWords", passageLimit).set(segment.sections.passageWords, passageBase);
      this.integers("passageSlots", passageLimit).set(segment.sections.passageFiles, passageBase);
      this.wasm.placePassages(passageBase, passageBase + segment.passageCount, this.addressOf(slots));
    }
    for (const flag of ["isSpanish", "isProse", "isPrimary"] as const)
      this.integers(flag, files.length).set(statistics[flag]);
    for (const [column, lengths] of Object.entries(statistics.lengths))
      this.floats(column as FloatColumn, files.length).set(lengths);
    this.wasm.startSnapshot(files.length, statistics.passages, statistics.meanPassageWords);
    this.loaded = new WeakSet([snapshot]);
  }
}
