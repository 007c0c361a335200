// What the whole text of a report has found in the index, and the signals that it gives a definition.
import { sum } from "../collections.js";
import { nameTermOf } from "../index/file-names.js";
import type { Snapshot } from "../index/snapshot.js";
import type { Query } from "../query/query.js";
import type { Report } from "../query/report.js";
import { bestPositions } from "./best.js";
import { definitionsIn, type IndexedDefinition } from "./definitions.js";
import { gatherEvidence, kept, type Evidence } from "./evidence.js";
import { Matcher } from "./matches.js";
import type { Signals } from "./score.js";
import type { QueryTerm } from "./terms.js";

/** So many of the rarest words are enough to find a definition's best line. */
const MATCHED_TERMS = 48;
/** Each word of a name makes the others count for this much less. */
const NAME_DAMPING = 0.25;
/** An example's calls say less than what its author wrote about them. */
const ZONE_WORTH = { title: 1, prose: 1, source: 0.5, output: 0.5 };

export class ReportSearch {
  readonly evidence: Evidence;
  private readonly rarityOf = new Map<string, number>();
  private readonly topRarity: number;
  /** What each identifier is worth: by its name alone, and as `qualifier.name` with the qualifier folded. */
  private readonly identifiers = new Map<string, number>();
  private readonly inTitle = new Set<string>();

  constructor(
    private readonly snapshot: Snapshot,
    readonly report: Report,
    private readonly terms: readonly QueryTerm[],
  ) {
    const { rarities } = (this.evidence = kept(gatherEvidence(snapshot, terms)));
    terms.forEach(({ forms }, at) => {
      for (const { text } of forms) this.rarityOf.set(text, Math.max(rarities[at]!, this.rarityOf.get(text) ?? 0));
    });
    this.topRarity = rarities.reduce((a, b) => Math.max(a, b), 0) || 1;
    for (const { names, zone } of report.identifiers) {
      names.forEach((name, at) => {
        for (const key of at > 0 ? [name, qualified(names[at - 1]!, name)] : [name])
          this.identifiers.set(key, Math.max(ZONE_WORTH[zone], this.identifiers.get(key) ?? 0));
        if (zone === "title") this.inTitle.add(name);
      });
    }
  }

  /** Finds the report's rarest words in a text. */
  matcher(query: Query): Matcher {
    const { rarities } = this.evidence;
    const rarest = bestPositions(rarities, MATCHED_TERMS);
    return new Matcher(
      query,
      rarest.map((at) => this.terms[at]!),
      rarest.map((at) => rarities[at]!),
    );
  }

  /** Gives the signals of each definition of one file. `fileSignals` has `text-passage` for the file's best. */
  signalsIn(slot: number, title: Evidence, fileSignals: Signals): (definition: IndexedDefinition) => Signals {
    const file = this.snapshot.files[slot]!;
    const base = this.snapshot.firstPassageOf(file);
    /** The root of the sum of squares, so that a long function gains from its other passages, but little. */
    const fitIn = ({ passageScores, bestPassages }: Evidence, { first, last }: IndexedDefinition): number => {
      let squares = 0;
      for (let at = first; at <= last; at++) squares += passageScores[base + at]! ** 2;
      return Math.sqrt(squares) / (bestPassages[slot] || 1);
    };
    const fitOf = (definition: IndexedDefinition): number =>
      fitIn(title, definition) + fitIn(this.evidence, definition);
    const bestFit = definitionsIn(file).reduce((best, each) => Math.max(best, fitOf(each)), 0) || 1;
    const scale = (fileSignals["text-passage"] ?? 0) / (this.evidence.bestPassages[slot] || 1);
    const module = nameTermOf(file.path);
    return (definition) => {
      const { own, owner } = definition.names;
      const scores = this.evidence.passageScores.subarray(base + definition.first, base + definition.last + 1);
      const worthAs = (qualifier: string): number => this.identifiers.get(qualified(qualifier, own.text)) ?? 0;
      return {
        function: Number(definition.isFunction),
        "code-share": 1 - definition.commentWords / (definition.words || 1),
        "text-passage": scores.reduce((a, b) => Math.max(a, b)) * scale,
        "best-in-file": fitOf(definition) / bestFit,
        "text-name": this.nameFit(own.parts),
        "text-owner": this.nameFit(owner.parts),
        identifier: definition.isFunction ? (this.identifiers.get(own.text) ?? 0) : 0,
        qualified: Math.max(worthAs(owner.text), worthAs(module)),
        "title-owner": Number(this.inTitle.has(owner.text)),
      };
    };
  }

  private nameFit(parts: readonly string[]): number {
    const worth = sum(parts.map((part) => this.rarityOf.get(part) ?? 0));
    return worth / this.topRarity / (1 + NAME_DAMPING * parts.length);
  }
}

const qualified = (qualifier: string, name: string): string => `${qualifier.toLowerCase().replaceAll("_", "")}.${name}`;
