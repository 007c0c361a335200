import { groupBy } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { FileKind } from "../../workspace/file-set.js";
import { excerptAround } from "../../text/excerpt.js";
import type { Verdict } from "../compiler/protocol.js";
import type { SemanticContext } from "../compiler/session.js";
import { baseNameOf } from "../../syntax/names.js";
import { clip, plural, type LineRange } from "../../text/lines.js";
import { findClosest, suggest, toClosestName, type ClosestName } from "../definitions/closest-names.js";
import { componentsNamed } from "../definitions/components.js";
import { findDefinitions, type SymbolMatch } from "../definitions/definitions.js";
import { exactName, ownerOf } from "../definitions/name-query.js";
import type { Override } from "./overrides.js";
import { findReferences, type Reference } from "./references.js";
import { isCodeUsage, USAGES, type Usage, type Use } from "./uses.js";

export type Group = "definitions" | "references" | "tests" | "docs" | "config";

export interface SymbolItem {
  readonly path: string;
  readonly line: number;
  readonly snippet: string;
  readonly why: string;
  /** Of a definition, with its doc comment. */
  readonly range?: LineRange;
  /** Of a reference or a test. */
  readonly usage?: Usage;
  /** The compiler confirmed it. */
  readonly verified?: true;
}

export interface SymbolRequest {
  readonly symbol: string;
  /** How many items of each group will be shown. The search may stop once it has that many. */
  readonly limit: number;
  readonly verify?: boolean;
}

const PHRASES: Record<Usage, string> = {
  call: "call",
  use: "use",
  import: "import",
  text: "text match",
  string: "mention in a string",
  comment: "mention in a comment",
};

const GROUP_OF: Record<FileKind, Group> = { source: "references", test: "tests", docs: "docs", config: "config" };

function describeDefinition({ file, symbol }: SymbolMatch): SymbolItem {
  const { line, signature, range, kind, qualifiedName, exported, local, isPrototype } = symbol;
  const reach = isPrototype ? "prototype of " : local ? "local " : exported ? "exported " : "";
  return { path: file.path, line, snippet: signature, why: `${reach}${kind} ${qualifiedName}`, range };
}

function describeOverride(override: Override): SymbolItem {
  const evidence = describeDefinition(override);
  return { ...evidence, why: `${evidence.why}, ${override.isInSubtype ? "which overrides it" : "which it overrides"}` };
}

function describeReference(reference: Reference, verdict: Verdict | undefined): SymbolItem {
  const { path, line, column, source, usage, within, kind, isDoubtful } = reference;
  const common = { path, line, snippet: excerptAround(source, column) };
  if (usage === "text" && (kind === "docs" || kind === "config"))
    return { ...common, why: reference.isHeading ? "heading" : "mention" };
  const verified = verdict === "confirmed" || undefined;
  const where = within && isCodeUsage(usage) ? ` in ${within}` : "";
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

/** What to say of a name with no definition. A qualified one that the repository does write is no misspelling. */
async function explainAbsence(
  files: Snapshot,
  wanted: string,
  references: readonly Reference[],
  signal: AbortSignal,
): Promise<{ closest: ClosestName[]; note: string; isExplained?: boolean }> {
  const owner = ownerOf(wanted);
  const opening = `No definition of "${clip(wanted, 80)}".`;
  const isWritten = references.length > 0;
  const isKey = owner !== undefined && isWritten && !references.some(({ usage }) => isCodeUsage(usage));
  const near = isKey ? [] : await findClosest(files, wanted, { signal });
  const members = near.filter(({ symbol }) => symbol.name === baseNameOf(wanted)).map(toClosestName);
  if (owner !== undefined && isWritten && members.length > 0) {
    const note = `${opening} If ${clip(owner, 40)} is a variable, ask by its type for the uses through other names too.`;
    return { closest: members, note: note + suggest(members), isExplained: true };
  }
  const closest = near.map(toClosestName);
  const next = isWritten ? " The lines that name it are listed." : " To search by meaning, use locate.";
  return { closest, note: opening + (suggest(closest) || next) };
}

/** A name's definitions, and the code, tests, documents and configuration that name it. */
export async function symbolContext(
  files: Snapshot,
  { symbol, limit, verify }: SymbolRequest,
  context: SemanticContext,
) {
  const { signal } = context;
  const { found, gaps, doubts } = await findDefinitions(files, {
    name: exactName(symbol),
    limit,
    signal,
    keepSpans: true,
  });
  const {
    references: named,
    overrides,
    unread,
  } = await findReferences(files, {
    wanted: symbol,
    definitions: found,
    limit,
    signal,
  });
  // The call graph would parse the files that were just passed over.
  const references =
    unread === 0 && named.some(({ isDoubtful }) => isDoubtful)
      ? await (await import("./resolved-calls.js")).settleDoubts(files, found, named, signal)
      : named;
  const verified = verify ? await (await import("./verify-uses.js")).verifyUses(context, found, references) : undefined;
  const kept = references.filter((reference) => verified?.verdicts.get(reference) !== "another-symbol");
  const arranged = groupBy(arrange(kept, verified?.verdicts), ({ kind }) => GROUP_OF[kind]);
  const listOf = (group: Group): SymbolItem[] =>
    (arranged.get(group) ?? []).map((each) => describeReference(each, verified?.verdicts.get(each)));
  const countOf = (group: Group): number => arranged.get(group)?.length ?? 0;
  const definitions = [
    ...(found.length > 0 ? found : componentsNamed(files, symbol)).map(describeDefinition),
    ...overrides.map(describeOverride),
  ];
  const absence = definitions.length > 0 ? undefined : await explainAbsence(files, symbol, kept, signal);
  const notes = [
    absence?.note,
    ...(absence?.isExplained ? gaps.filter((gap) => !doubts.includes(gap)) : gaps),
    unread > 0 &&
      `Uses are counted in the nearest files only: ${plural(unread, "more file")} may hold the name. Search the text for them all${ownerOf(symbol) ? ", and for its overrides" : ""}.`,
    verified?.note,
  ];
  return {
    groups: {
      definitions,
      references: listOf("references"),
      tests: listOf("tests"),
      docs: listOf("docs"),
      config: listOf("config"),
    } satisfies Record<Group, SymbolItem[]>,
    /** How many lines of each group were found, shown or not. */
    counts: {
      definitions: definitions.length,
      references: countOf("references"),
      tests: countOf("tests"),
      docs: countOf("docs"),
      config: countOf("config"),
    },
    closest: absence?.closest ?? [],
    notes: notes.filter((note) => typeof note === "string"),
  };
}
