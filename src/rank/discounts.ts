// Which files are less likely to be what a query is after.
import { PORTS, Trait } from "../index/file-roles.js";
import type { SegmentFile } from "../index/segment.js";
import type { FileKind } from "../workspace/file-set.js";
import type { NaturalLanguage } from "../text/natural-language.js";
import { fold } from "../text/words.js";
import type { Query } from "../query/query.js";
import type { Discounts } from "./score.js";

/** A word that may be about the kind of file lifts its discount; a phrase that must be discounts the other kinds too. */
const KIND_WORDS: Partial<Record<FileKind, { may: RegExp; must: RegExp }>> = {
  test: {
    may: /\b(?:tests?|test(?:ed|ing)|specs?|fixtures?|pruebas?)\b/,
    must: /\b(?:(?:tests?|specs?) (?:for|of|that|covering|cases?)|(?:unit|integration|which|what) tests?|tested|pruebas? (?:de|para|que))\b|(?<!\b(?:in|for|during) )\btests$/,
  },
  docs: {
    may: /\b(?:docs?|document(?:ation|ed|acion)|guides?|guias?|tutorials?|manual|readme|runbooks?|why|por que)\b|^(?:how (?:do|can|should) (?:i|we|you)|how to|como (?:puedo|se))\b/,
    must: /\b(?:(?:docs|documentation|guide|tutorial) (?:for|on|about|of)|documented|readme|runbook|changelog|release notes)\b|\b(?:docs|documentation|guide)$/,
  },
  config: {
    may: /\b(?:config(?:uration|ured|uracion)?|settings?|workflows?|ci|dependenc(?:y|ies))\b/,
    must: /\b(?:ci|github) (?:workflow|action|job|pipeline)/,
  },
};
const EXAMPLE_WORDS = /\b(?:examples?|samples?|demos?|benchmarks?|ejemplos?)\b/;
const PORT_WORDS = new RegExp(`\\b(?:${PORTS})\\b`);
const OUTDATED_WORDS = /\b(?:deprecated|legacy|compat\w*|obsolete|changelog|history|release|v\d+)\b/;

export interface DiscountRequest {
  readonly query: Query;
  readonly preferredLanguage?: NaturalLanguage;
  readonly isDemoted?: (file: SegmentFile) => boolean;
}

/** Below the first, only a document answers; above the second, source code answers too. */
const SOURCE_FIT = { weak: 0.35, strong: 0.7 };

/** All but demotion, which goes by path. `sourceFit` is the best source passage's BM25 over the best document passage's. */
export function discounterFor(
  { query, preferredLanguage }: DiscountRequest,
  sourceFit: number,
): (file: Pick<SegmentFile, "kind"> & Partial<Pick<SegmentFile, "lang">>, traits: number) => Discounts {
  const text = fold(query.title.text).replace(/[?.!]+$/, "");
  const kinds = query.title.isOneToken || query.report ? [] : Object.entries(KIND_WORDS);
  const lifted = kinds.filter(([, { may }]) => may.test(text)).map(([kind]) => kind);
  const asked = kinds.find(([, { must }]) => must.test(text))?.[0];
  const strength = Math.max(0, Math.min(1, (sourceFit - SOURCE_FIT.weak) / (SOURCE_FIT.strong - SOURCE_FIT.weak)));
  const timesFor = (kind: FileKind): number => (asked === kind ? 0 : lifted.includes(kind) ? 0.5 : 1);

  return ({ kind, lang }, traits) => ({
    test: kind === "test" ? timesFor(kind) : 0,
    config: kind === "config" ? timesFor(kind) : 0,
    document: kind === "docs" ? timesFor(kind) * strength : 0,
    "weak-source": kind === "docs" ? 0 : 1 - strength,
    "other-kind": Number(asked !== undefined && asked !== kind),
    "other-language": Number(Boolean(preferredLanguage && lang && lang !== preferredLanguage)),
    example: Number((traits & Trait.Example) !== 0 && !EXAMPLE_WORDS.test(text)),
    outdated: Number((traits & Trait.Outdated) !== 0 && !OUTDATED_WORDS.test(text)),
    port: Number((traits & Trait.Port) !== 0 && !PORT_WORDS.test(text)),
    foreign: Number((traits & Trait.Foreign) !== 0),
    shim: Number((traits & Trait.Shim) !== 0),
  });
}
