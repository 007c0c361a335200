// Turns what was found of a name into the items of `symbol`'s groups.
import { groupBy } from "../../collections.js";
import { withoutNamespace } from "../../syntax/names.js";
import { mayHaveSubtypes, type CodeSymbol } from "../../syntax/symbol.js";
import { excerptAround } from "../../text/excerpt.js";
import type { Verdict } from "../compiler/protocol.js";
import type { SymbolMatch } from "../definitions/definitions.js";
import { GROUP_OF, type Group, type Groups, type SymbolItem } from "./groups.js";
import type { Relative, Relatives } from "./hierarchy.js";
import type { Reference } from "./references.js";
import { isCodeUsage, USAGES, type Usage, type Use } from "./uses.js";

const PHRASES: Record<Usage, string> = {
  call: "call",
  use: "use",
  import: "import",
  text: "text match",
  string: "mention in a string",
  comment: "mention in a comment",
};

function describeDefinition(path: string, symbol: CodeSymbol): SymbolItem {
  const { line, signature, range, kind, qualifiedName, exported, local, isPrototype } = symbol;
  const reach = isPrototype ? "prototype of " : local ? "local " : exported ? "exported " : "";
  return { path, line, snippet: signature, why: `${reach}${kind} ${qualifiedName}`, range };
}

function describeRelative({ path, line, snippet, name, symbol, relation, confidence }: Relative): SymbolItem {
  return { path, line, snippet, why: relation, symbol: name, range: symbol?.range, confidence };
}

function describeReference(reference: Reference, verdict: Verdict | undefined): SymbolItem {
  const { path, line, column, source, usage, within, kind, isDoubtful } = reference;
  const common = { path, line, snippet: excerptAround(source, column) };
  if (usage === "text" && (kind === "docs" || kind === "config"))
    return { ...common, why: reference.isHeading ? "heading" : "mention" };
  const verified = verdict === "confirmed" || undefined;
  const where = within && isCodeUsage(usage) ? ` in ${withoutNamespace(within)}` : "";
  const doubt = isDoubtful && !verified ? "; may be a namesake" : "";
  return { ...common, why: PHRASES[usage] + where + doubt, usage, verified };
}

/** One item a line, uses in code before mentions. Files take turns, so that a short list shows many of them. */
function arrange(references: readonly Reference[], verdicts: ReadonlyMap<Use, Verdict> | undefined): Reference[] {
  const tierOf = (reference: Reference): number =>
    Number(reference.usage === "string" || reference.usage === "comment") * 4 +
    Number(reference.isDoubtful && verdicts?.get(reference) !== "confirmed") * 2 +
    Number(reference.usage === "import") -
    Number(reference.isHeading);
  const byUsage = (a: Reference, b: Reference): number =>
    tierOf(a) - tierOf(b) || USAGES.indexOf(a.usage) - USAGES.indexOf(b.usage);
  const lines = [...groupBy(references, ({ path, line }) => `${line}:${path}`).values()].map(
    (onLine) => onLine.sort(byUsage)[0]!,
  );
  return [...groupBy(lines, (reference) => `${tierOf(reference)}:${reference.path}`).values()]
    .flatMap((inFile) => inFile.map((reference, turn) => ({ reference, turn, tier: tierOf(reference) })))
    .sort((a, b) => a.tier - b.tier || a.turn - b.turn)
    .map(({ reference }) => reference);
}

/** `verdicts` are the compiler's, where it was asked. */
export function groupsOf(
  found: readonly SymbolMatch[],
  { below = [], above = [] }: Partial<Relatives>,
  references: readonly Reference[],
  verdicts: ReadonlyMap<Use, Verdict> | undefined,
): Groups {
  const arranged = groupBy(arrange(references, verdicts), ({ kind }) => GROUP_OF[kind]);
  const listOf = (group: Group): SymbolItem[] =>
    (arranged.get(group) ?? []).map((each) => describeReference(each, verdicts?.get(each)));
  const describeOverrides = (methods: readonly Relative[], relation: string): SymbolItem[] =>
    methods.flatMap(({ path, line, symbol: method }) => {
      if (method?.kind !== "method" || found.some((each) => each.file.path === path && each.symbol.line === line))
        return [];
      const item = describeDefinition(path, method);
      return [{ ...item, why: `${item.why}, ${relation}` }];
    });
  const hasHierarchy =
    below.length > 0 || found.some(({ symbol }) => mayHaveSubtypes(symbol) || symbol.kind === "method");
  return {
    definitions: [
      ...found.map((each) => describeDefinition(each.file.path, each.symbol)),
      ...describeOverrides(below, "which overrides it"),
      ...describeOverrides(above, "which it overrides"),
    ],
    ...(hasHierarchy && { implementations: below.map(describeRelative) }),
    ...(above.length > 0 && { supertypes: above.map(describeRelative) }),
    references: listOf("references"),
    tests: listOf("tests"),
    docs: listOf("docs"),
    config: listOf("config"),
  };
}
