// The compiler confirms or drops the TypeScript and JavaScript edges of a trace.
import type { CallSite } from "./caller-search.js";
import { surestFirst } from "./direct-callers.js";
import type { FlowNode } from "./callees.js";
import type { Site, SymbolPlace } from "./places.js";
import type { Verdict } from "../compiler/protocol.js";
import { verifySites } from "../compiler/verify.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { symbolsOf } from "../../languages/symbols.js";
import { plural } from "../../text/lines.js";
import type { CallContext } from "../context.js";

export class CompilerReview {
  readonly counts = { confirmed: 0, dropped: 0, unverified: 0 };

  constructor(private readonly context: CallContext) {}

  get summary(): string {
    const { confirmed, dropped, unverified } = this.counts;
    return ` The compiler confirmed ${plural(confirmed, "call")}, dropped ${dropped} and could not judge ${unverified}.`;
  }

  readonly callers = async (callee: SymbolPlace, sites: readonly CallSite[]): Promise<CallSite[]> => {
    const verdicts = await this.ask(callee, sites);
    const kept = sites.flatMap((site, index): CallSite[] => {
      const verdict = this.record(verdicts[index], site.through !== undefined || site.isHeld);
      if (verdict !== "confirmed") return verdict === "unknown" ? [site] : [];
      // The compiler takes a method and its interface's for one symbol, but cannot say which of them runs.
      return [
        {
          ...site,
          confidence: site.through ? "probable" : "resolved",
          candidates: undefined,
          reason: undefined,
          isVerified: true,
        },
      ];
    });
    return surestFirst(kept);
  };

  readonly callees = async (callees: readonly FlowNode[]): Promise<FlowNode[]> => {
    const kept: FlowNode[] = [];
    for (const callee of callees) kept.push(...(callee.via.length === 0 ? [callee] : await this.reviewCallee(callee)));
    return kept;
  };

  /** One node for each definition that the compiler confirms, and one for the calls that it cannot judge. */
  private async reviewCallee(node: FlowNode): Promise<FlowNode[]> {
    const places = node.candidates ?? [node];
    const verdicts: Verdict[][] = [];
    for (const place of places) verdicts.push(await this.ask(place, node.via));
    const confidence = node.isIndirect ? node.confidence : "resolved";
    const confirmed = places.map(({ path, symbol }): FlowNode => ({
      ...node,
      path,
      symbol,
      confidence,
      candidates: undefined,
      isVerified: true,
      via: [],
    }));
    const unjudged: FlowNode = { ...node, via: [] };
    node.via.forEach((site, index) => {
      const ofSite = verdicts.map((each) => each[index]);
      const best = (["confirmed", "unknown"] as const).find((verdict) => ofSite.includes(verdict)) ?? "another-symbol";
      if (this.record(best, node.isIndirect) === "unknown") unjudged.via.push(site);
      else confirmed[ofSite.indexOf("confirmed")]?.via.push(site);
    });
    return [...confirmed, unjudged].filter(({ via }) => via.length > 0);
  }

  private async ask(place: SymbolPlace, sites: readonly Site[]): Promise<Verdict[]> {
    const { path } = place;
    const { line, column } = (await this.constructedBy(place)) ?? place.symbol;
    return verifySites(this.context, { path, line, column }, sites);
  }

  /** A constructor is called by its class's name. */
  private async constructedBy({ path, symbol }: SymbolPlace): Promise<CodeSymbol | undefined> {
    if (symbol.kind !== "constructor") return undefined;
    const { symbols } = await symbolsOf(path, this.context.workspace().readText(path));
    return symbols.findLast(({ depth, line }) => depth < symbol.depth && line <= symbol.line);
  }

  /** An indirect call does name another symbol, which is no reason to drop it. */
  private record(given: Verdict = "unknown", isIndirect = false): Verdict {
    const verdict = isIndirect && given === "another-symbol" ? "unknown" : given;
    this.counts[verdict === "confirmed" ? verdict : verdict === "unknown" ? "unverified" : "dropped"]++;
    return verdict;
  }
}
