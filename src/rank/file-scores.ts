// The first stage: every matching file is scored from the index alone.
import type { Snapshot } from "../index/snapshot.js";
import { bestPositions } from "./best.js";
import { discounterFor, type DiscountRequest } from "./discounts.js";
import { FILE_MEASURES, type Evidence, type FileMeasure } from "./evidence.js";
import { RankKernel } from "./kernel.js";
import { discountFactor, weightOf, type Discounts, type Scored } from "./score.js";
import { CLASS_COUNT, statisticsOf, type Statistics } from "./statistics.js";
import type { SignalName, Weights } from "./weights.js";

/** These already run from 0 to 1. The others are scaled to the best file's. */
const SHARES: readonly FileMeasure[] = ["coverage", "named"];

/** A signal's value for each file is `values[slot]` times a scale. */
interface Column {
  readonly name: SignalName;
  readonly values: Float32Array;
  readonly scale: Scale;
}

/** A signal's value for each file, by slot. Unless it is a share, it is scaled to the best file's. */
export interface FileColumn {
  readonly name: SignalName;
  readonly values: Float32Array;
  readonly isShare?: boolean;
}

export interface Scale {
  readonly code: number;
  readonly prose: number;
}

/** However weak the best source file is, it is measured against this much of the best file of any kind. */
const SCALE_FLOOR = 0.7;

const UNSCALED: Scale = { code: 1, prose: 1 };

interface BestValues extends Scale {
  /** Among the project's own source. */
  readonly primary: number;
}

/** Tests and documents repeat a subject's words more than its source does, so they may not flatten the source's range. */
function scaleFor({ primary, code, prose }: BestValues, share = SCALE_FLOOR): Scale {
  const floor = share * Math.max(code, prose);
  return { code: 1 / (Math.max(primary, floor) || code || 1), prose: 1 / (Math.max(prose, floor) || 1) };
}

export class FileScores {
  readonly passageScale: Scale;
  private readonly columns: Column[];
  private readonly kernel: RankKernel;
  private readonly statistics: Statistics;
  private readonly discountsOf: ReturnType<typeof discounterFor>;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly request: DiscountRequest,
    private readonly evidence: Evidence,
    private readonly slots: Int32Array,
    /** See `pathMatches`. */
    pathSlots: readonly number[] | undefined,
    reportColumns: readonly FileColumn[],
  ) {
    const { query } = request;
    const statistics = (this.statistics = statisticsOf(snapshot));
    this.kernel = RankKernel.for(snapshot);
    this.kernel.integers("chosen", slots.length).set(slots);
    this.columns = FILE_MEASURES.flatMap((name) => {
      const values = evidence.files[name];
      if (name === "defines-query" && query.title.name === undefined) return [];
      const best = this.bestValues(values);
      if (best.code === 0 && best.prose === 0) return [];
      return { name, values, scale: SHARES.includes(name) ? UNSCALED : scaleFor(best) };
    });
    this.columns.push({ name: "size", values: statistics.sizes, scale: UNSCALED });
    const paths = pathSlots && new Float32Array(snapshot.files.length);
    for (const slot of pathSlots ?? []) paths![slot] = 1;
    if (paths) this.columns.push({ name: "path", values: paths, scale: UNSCALED });
    if (paths && query.title.isOneToken) this.columns.push({ name: "path-query", values: paths, scale: UNSCALED });
    for (const { name, values, isShare } of reportColumns)
      this.columns.push({ name, values, scale: isShare ? UNSCALED : scaleFor(this.bestValues(values), 0) });
    const best = this.bestValues(evidence.bestPassages);
    this.passageScale = scaleFor(best);
    const sourceFit = best.prose === 0 ? 1 : best.code / best.prose;
    this.discountsOf = discounterFor(request, sourceFit);
  }

  /** The files, best first as far as `count`, counting each one's best passage. */
  best(count: number, weights: Weights): number[] {
    const { slots, kernel } = this;
    const { classes } = this.statistics;
    const scores = kernel.floats("totals", slots.length).fill(0);
    const passages: Column = { name: "passage", values: this.evidence.bestPassages, scale: this.passageScale };
    for (const { name, values, scale } of [...this.columns, passages]) {
      const code = weightOf(weights, name, false) * scale.code;
      const prose = weightOf(weights, name, true) * scale.prose;
      if (code !== 0 || prose !== 0) kernel.wasm.addToTotals(kernel.addressOf(values), slots.length, code, prose);
    }
    const { isDemoted } = this.request;
    const factors = new Float64Array(CLASS_COUNT);
    for (let at = 0; at < slots.length; at++) {
      const slot = slots[at]!;
      // Files of one class are discounted alike.
      scores[at]! *= factors[classes[slot]!] ||= discountFactor(this.classDiscountsAt(slot), weights);
      if (isDemoted && this.isDemotedAt(slot)) scores[at]! *= discountFactor({ demoted: 1 }, weights);
    }
    return bestPositions(scores, count).map((at) => slots[at]!);
  }

  scoredAt(slot: number): Scored {
    const isProse = this.statistics.isProse[slot] === 1;
    const signals: Scored["signals"] = {};
    for (const { name, values, scale } of this.columns)
      if (values[slot]! > 0) signals[name] = values[slot]! * (isProse ? scale.prose : scale.code);
    const discounts = this.classDiscountsAt(slot);
    discounts.demoted = Number(this.isDemotedAt(slot));
    return { isProse, signals, discounts };
  }

  /** The discount that the file would have if it were a test. */
  testDiscountAt(slot: number): number {
    return this.discountsOf({ kind: "test" }, this.statistics.traits[slot]!).test ?? 0;
  }

  private bestValues(values: Float32Array): BestValues {
    const { wasm } = this.kernel;
    wasm.findBest(this.kernel.addressOf(values), this.slots.length);
    return { primary: wasm.bestPrimary.value, code: wasm.bestCode.value, prose: wasm.bestProse.value };
  }

  private isDemotedAt(slot: number): boolean {
    return this.request.isDemoted?.(this.snapshot.files[slot]!) ?? false;
  }

  private classDiscountsAt(slot: number): Discounts {
    return this.discountsOf(this.snapshot.files[slot]!, this.statistics.traits[slot]!);
  }
}
