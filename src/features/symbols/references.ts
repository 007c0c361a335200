// Gathers a name's uses across files, the nearest first, and sets aside those that plainly mean a namesake.
import { groupBy, sum } from "../../collections.js";
import type { SegmentFile } from "../../index/segment.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { FileKind } from "../../workspace/file-set.js";
import { folderOf } from "../../workspace/paths.js";
import { baseNameOf, isCoinedName } from "../../syntax/names.js";
import { isCallableKind, mayHaveSubtypes } from "../../syntax/symbol.js";
import { remoteness, type SymbolMatch } from "../definitions/definitions.js";
import { excerptOf, candidateFiles, ownerTest, type CandidateFile } from "../definitions/candidates.js";
import { exactName, ownerOf } from "../definitions/name-query.js";
import { openMatches, type OpenMatch } from "../accounting/accounting.js";
import { mayCallInto } from "../accounting/runtimes.js";
import type { Relatives } from "./hierarchy.js";
import { ParseBudget } from "../definitions/parse-budget.js";
import { skeletonOf } from "../../syntax/skeleton.js";
import { isCodeUsage, usesIn, type Use } from "./uses.js";

export interface Reference extends Use {
  readonly kind: FileKind;
  /** The name was qualified, and nothing on the line shows that this is that owner's member. */
  readonly isDoubtful: boolean;
}

export interface ReferenceRequest {
  /** Perhaps qualified. */
  readonly wanted: string;
  readonly definitions: readonly SymbolMatch[];
  /** The type that qualifies a name with no definition. Such a member, as a table's column, is used through its objects. */
  readonly owners?: readonly SymbolMatch[];
  /** False for a file that is known not to use these definitions. */
  readonly mayUse?: (path: string) => boolean;
  /** How many of each kind of file the caller will show. */
  readonly limit: number;
  readonly signal: AbortSignal;
}

/** Files that name the owner come first, then those beside a definition: in many languages they need no import. */
function nearestFirst(
  candidates: CandidateFile[],
  definitions: readonly SymbolMatch[],
  namesOwner: (file: SegmentFile) => boolean,
): CandidateFile[] {
  const folders = new Set(definitions.map(({ file }) => folderOf(file.path)));
  const languages = new Set(definitions.map(({ file }) => file.language));
  const farness = ({ file }: CandidateFile): number =>
    Number(!namesOwner(file)) * 16 +
    remoteness(file) * 4 +
    Number(!languages.has(file.language)) * 2 +
    Number(!folders.has(folderOf(file.path)));
  return candidates
    .map((candidate) => ({ candidate, far: farness(candidate) }))
    .sort((a, b) => a.far - b.far)
    .map(({ candidate }) => candidate);
}

/** Each kind of file has a budget of its own, so that a name which code uses everywhere still shows its tests. */
async function readUses(
  files: Snapshot,
  candidates: readonly CandidateFile[],
  { wanted, limit, signal }: ReferenceRequest,
) {
  const query = exactName(wanted);
  const budget = new ParseBudget(signal);
  const read: { file: SegmentFile; uses: Use[]; otherOwners: (string | undefined)[] }[] = [];
  let lineCount = 0;
  let looked = 0;
  for (const candidate of candidates) {
    if (!(await budget.allowsMore(lineCount >= limit ? "enough" : "some"))) break;
    looked++;
    const { file } = candidate;
    const { text: excerpt } = excerptOf(files, candidate);
    budget.scanned(excerpt);
    if (query.spansIn(excerpt).length === 0) continue;
    const whole = files.textOf(file);
    const text = file.language ? skeletonOf(whole, query.spansIn(whole)) : whole;
    budget.scanned(whole);
    if (file.language) budget.parsed(text);
    const { uses, namesakes } = await usesIn(file.path, text, baseNameOf(wanted));
    const others = namesakes.filter((symbol) => query.distanceTo(symbol, file.path) !== 0);
    read.push({ file, uses, otherOwners: others.map(({ qualifiedName }) => ownerOf(qualifiedName)) });
    lineCount += new Set(uses.filter(({ usage }) => usage !== "comment" && usage !== "string").map(({ line }) => line))
      .size;
  }
  return { read, unread: candidates.length - looked };
}

/** In prose, a member's name alone is more often an ordinary word, unless it is spelt as none is. */
const isWrittenAsCode = ({ source, column }: Use, name: string): boolean =>
  isCoinedName(name) || /[.`#]/.test(source.charAt(column - 2)) || source.charAt(column - 1 + name.length) === "(";

/** A template, a setting or a script in another language names a member without its owner. */
async function usesWithoutOwner(files: Snapshot, [first]: readonly SymbolMatch[]): Promise<OpenMatch[]> {
  if (!first) return [];
  const subject = { ...first.symbol, path: first.file.path };
  return openMatches(files, {
    subject,
    isEmpty: true,
    explained: (path) => (files.file(path)?.language && mayCallInto(path, subject.path) ? "unrelated" : "none"),
  });
}

const placeKey = ({ path, line, column }: Pick<Use, "path" | "line" | "column">): string => `${line}:${column}:${path}`;

/** `unread` counts the files that may hold the name and were not opened. */
export async function findReferences(
  files: Snapshot,
  request: ReferenceRequest,
): Promise<{ references: Reference[]; relatives: Relatives | undefined; unread: number }> {
  const wanted = request.wanted.trim().normalize();
  const { definitions, limit, signal } = request;
  const query = exactName(wanted);
  const { owner } = query;
  const namesOwner = ownerTest(files, owner);
  const open = owner === undefined ? [] : await usesWithoutOwner(files, definitions);
  const [openPaths, openPlaces] = [new Set(open.map(({ path }) => path)), new Set(open.map(placeKey))];
  const homes = [...definitions, ...(request.owners ?? [])];
  const isInReach = (path: string): boolean => homes.some(({ file }) => mayCallInto(path, file.path));
  // Prose has no types to go by, and an unknown member no uses but those written in full.
  const candidates = candidateFiles(files, query).filter(
    ({ file }) =>
      (namesOwner(file) || (file.language && isInReach(file.path)) || openPaths.has(file.path)) &&
      request.mayUse?.(file.path) !== false,
  );
  const parts = [];
  for (const ofKind of groupBy(nearestFirst(candidates, definitions, namesOwner), ({ file }) => file.kind).values()) {
    parts.push(await readUses(files, ofKind, { ...request, wanted }));
  }
  const read = parts.flatMap((part) => part.read);
  const unread = sum(parts.map((part) => part.unread));
  const otherOwners = new Set(read.flatMap((each) => each.otherOwners));
  const hasNamesakes = otherOwners.size > 0 || unread > 0 || definitions.length > 1;
  const relatives = definitions.some(
    ({ symbol }) => mayHaveSubtypes(symbol) || (symbol.kind === "method" && hasNamesakes),
  )
    ? await (await import("./hierarchy.js")).findRelatives(files, definitions, { hasNamesakes, limit, signal })
    : undefined;
  const subtypes = new Set(relatives?.below.map(({ name }) => ownerOf(name)));
  // PHP's `$index` is a variable, whatever function has that name.
  const isCallable = definitions.length > 0 && definitions.every(({ symbol }) => isCallableKind(symbol.kind));
  const references = read.flatMap(({ file, uses }) =>
    uses.flatMap((use) => {
      if (isCallable && isCodeUsage(use.usage) && use.source.charAt(use.column - 2) === "$") return [];
      const isPlain = owner === undefined || use.receivers.some((each) => each === owner || subtypes.has(each));
      if (!isPlain && (homes.length === 0 || use.receivers.some((each) => otherOwners.has(each)))) return [];
      const mayBeCode = isInReach(file.path) && (isCodeUsage(use.usage) || isWrittenAsCode(use, baseNameOf(wanted)));
      if (!isPlain && !mayBeCode && !openPlaces.has(placeKey(use))) return [];
      const isDoubtful = !isPlain && (definitions.length === 0 || otherOwners.size > 0 || !namesOwner(file));
      return [{ ...use, kind: file.kind, isDoubtful }];
    }),
  );
  return { references, relatives, unread };
}
