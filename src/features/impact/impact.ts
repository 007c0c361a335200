// Each changed file becomes an `Edit`, with its `ChangedSymbol`s. `reach.ts` follows those up to their `Caller`s and
// routes, `broken-exports.ts` finds what still names a removed one, `breaks.ts` the imports and declarations that no
// longer fit, and `related-tests.ts` adds up each test's `TestSignal`s.
import { groupBy, present } from "../../collections.js";
import { listChanges, type FileChange } from "../../git/changes.js";
import { resolveComparison, type Comparison, type ComparisonRequest } from "../../git/comparison.js";
import { withoutFilteredFiles } from "../../git/filtered.js";
import { currentBranch, readHistory, readMessages } from "../../git/history.js";
import { findTickets } from "../../git/tickets.js";
import { contractKindOf, fileKindOf } from "../../index/file-roles.js";
import type { Snapshot } from "../../index/snapshot.js";
import { firstFew, plural } from "../../text/lines.js";
import { gapsFor } from "../../workspace/unread.js";
import type { Workspace } from "../../workspace/workspace.js";
import { importsByText, unreadFor } from "../accounting/accounting.js";
import { isData } from "../accounting/runtimes.js";
import { findBreaks } from "./breaks.js";
import { brokenExportsOf, describeExport } from "./broken-exports.js";
import type { ChangedSymbol } from "./changed-symbols.js";
import { findCoChanges, usualCompanions } from "./co-change.js";
import { withDiskNames } from "./disk-names.js";
import { readEdits, touchesSecret, type Edit } from "./edits.js";
import { Leftovers } from "./leftovers.js";
import { requestsOfLostRoutes } from "./lost-routes.js";
import { findDocuments, MAX_SYMBOLS_SEARCHED } from "./mentions.js";
import { traceReach, type Caller } from "./reach.js";
import { rankTests } from "./related-tests.js";
import { findRisks } from "./risks.js";

const MAX_FILES_READ = 200;
const MAX_COMMITS = 1_000;

const URGENCY: Record<ChangedSymbol["change"], number> = { removed: 0, "signature-changed": 0, modified: 1, added: 2 };
const urgencyOf = ({ change, isCommentOnly }: ChangedSymbol): number => (isCommentOnly ? 3 : URGENCY[change]);

export interface ImpactRequest extends ComparisonRequest {
  /** The most tests to list. */
  readonly limit: number;
}

const isProduct = ({ path }: { path: string }): boolean => fileKindOf(path) === "source";
const productFirst = (a: { path: string }, b: { path: string }): number => Number(isProduct(b)) - Number(isProduct(a));

/** A changed fixture or helper is no part of the product, but the tests that use it may break. */
const sharedTestHelpers = (files: Snapshot, testSymbols: readonly ChangedSymbol[]): ChangedSymbol[] =>
  testSymbols.filter(
    ({ path, name, kind, change }) =>
      change !== "added" &&
      (kind === "function" || (change === "removed" && kind !== "method" && kind !== "module")) &&
      !/^test/i.test(name) &&
      files.filesWithIdentifier(name).some((file) => file.path !== path),
  );

/** One item of each group, then a second of each, so that a short list shows every group. */
const inTurns = <Item>(items: readonly Item[], groupOf: (item: Item) => string): Item[] =>
  [...groupBy(items, groupOf).values()]
    .flatMap((group) => group.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);

/** Each direct caller once. A call that no longer fits comes first, then those of a changed signature. */
function mostAffectedFirst(callers: readonly Caller[], symbols: readonly ChangedSymbol[]): Caller[] {
  const broken = new Set(symbols.flatMap((each) => (each.change === "signature-changed" ? each.qualifiedName : [])));
  const tierOf = ({ reason, calls }: Caller): number => (reason === "arguments-differ" ? 0 : broken.has(calls) ? 1 : 2);
  const direct = callers.filter(({ depth }) => depth === 1).sort((a, b) => tierOf(a) - tierOf(b));
  const distinct = [...groupBy(direct, ({ path, caller, calls }) => `${path}#${caller}#${calls}`).values()].flatMap(
    (sites) => sites.slice(0, 1),
  );
  return inTurns(distinct.sort(productFirst), ({ calls }) => calls).sort(
    (a, b) => tierOf(a) - tierOf(b) || productFirst(a, b),
  );
}

function describeFile(change: FileChange) {
  const { path, status, from, added, removed } = change;
  return touchesSecret(change) ? { path, status, from, secret: true } : { path, status, from, added, removed };
}

/** A file of data has no symbols to trace. */
function importersOfData(files: Snapshot, { path, status }: FileChange): string | false {
  const imports = status === "modified" && isData(path) ? importsByText(files, path, () => false) : [];
  const places = imports.map((each) => `${each.path}:${each.line}`);
  return places.length > 0 && `${path} changed, and is imported at ${firstFew(places)}. Check what is read from it.`;
}

const IMPORT_SETTINGS =
  /(?:^|\/)(?:[jt]sconfig[\w.-]*\.json|go\.(?:mod|work)|package\.json|Cargo\.toml|composer\.json)$/;
/** An alias, an entry point, a module's name or the place of a dependency. */
const SETS_IMPORTS =
  /"(?:paths|baseUrl|extends|name|main|exports|imports|[^"]*(?:\*|\\\\)|[#.][^"]*)" *:|^module |=>|\b(?:path|package|name) *= /;

/** Such a change may break an import in a file that is as it was. */
const changedImportSettings = ({ path, removedLines, after }: Edit): string | false =>
  after !== "" &&
  IMPORT_SETTINGS.test(path) &&
  removedLines.some((line) => SETS_IMPORTS.test(line)) &&
  `${path} changed what imports lead to, and unchanged files were not checked against it. Run the compiler.`;

const messagesOf = (root: string, { base, baseIsCommit, head }: Comparison): string[] =>
  head ? readMessages(root, baseIsCommit ? base : undefined, head, MAX_COMMITS + 1) : [];

/** `openFiles` is called only once git has accepted the request, so a mistyped ref costs no indexing. */
export async function assessImpact(
  workspace: Workspace,
  openFiles: () => Promise<Snapshot>,
  request: ImpactRequest,
  signal: AbortSignal,
) {
  const { root } = workspace;
  const comparison = resolveComparison(root, request);
  const { changes: reported, filtered } = withoutFilteredFiles(root, listChanges(root, comparison));
  const commits = comparison.baseIsCommit && reported.length > 0 ? readHistory(root, comparison.base, MAX_COMMITS) : [];
  const files = await openFiles();
  const { changes, history } = withDiskNames(files, reported, commits);
  const changed = new Set(changes.map(({ path }) => path));
  const read = changes.toSorted(productFirst).slice(0, MAX_FILES_READ);
  const edits = await readEdits(workspace, read, signal);
  const productEdits = edits.filter(isProduct);
  const symbols = productEdits.flatMap((edit) => edit.symbols).sort((a, b) => urgencyOf(a) - urgencyOf(b));
  const testSymbols = edits.flatMap((edit) => (fileKindOf(edit.path) === "test" ? edit.symbols : []));
  const helpers = sharedTestHelpers(files, testSymbols).sort((a, b) => urgencyOf(a) - urgencyOf(b));
  const brokenExports = brokenExportsOf(symbols);

  const reshaped = productEdits.flatMap((edit) => edit.reshaped);
  const reach = await traceReach(files, [...symbols, ...reshaped, ...helpers], productEdits, signal);
  const onDisk = new Set(files.listing.files.map(({ path }) => path));
  const coChanges = findCoChanges(history, changes).filter(({ path }) => onDisk.has(path));
  const { tests, total, weakCount } = await rankTests(
    files,
    { edits, callers: reach.callers, coChanges, history },
    request.limit,
  );
  const changedExports = [];
  const gaps = comparison.kind === "worktree" ? gapsFor(files, { concerns: () => false, concernsEdits: true }) : [];
  const unread = new Set(gaps.flatMap(({ reason, note }) => (reason === "edited-submodule" ? note : [])));
  for (const symbol of brokenExports.slice(0, MAX_SYMBOLS_SEARCHED))
    if (symbol.change === "removed") for (const gap of unreadFor(files, symbol, false)) unread.add(gap);
  const leftovers = new Leftovers(files, [...symbols, ...testSymbols], signal);
  for (const symbol of brokenExports) changedExports.push(await describeExport(symbol, symbols, leftovers));
  const breaks = await findBreaks(files, { changes: read, edits, symbols, helpers, leftovers }, signal);
  const routed = { changes: read.filter(isProduct), edits: productEdits, endpoints: reach.served };
  breaks.push(...(await requestsOfLostRoutes(files, routed, signal)));
  const directCallers = mostAffectedFirst(reach.callers, symbols);
  const riskEvidence = findRisks(changes, brokenExports);
  const messages = messagesOf(root, comparison);
  const uncertain = edits.filter((edit) => edit.isUncertain);
  const untraced = productEdits.flatMap((edit) =>
    edit.isTopLevelChanged && edit.symbols.length === 0 ? edit.path : [],
  );

  const notes = [
    comparison.note,
    changes.length === 0 && "Nothing differs. For uncommitted changes use worktree; for a branch set base.",
    !comparison.headIsCheckedOut && "Callers, tests and documents are those of the files on disk, not of head.",
    comparison.isShallow && "The clone is shallow, so little is known of which files change together.",
    changes.length > MAX_FILES_READ && `Read only ${MAX_FILES_READ} of the changed files. Compare a shorter range.`,
    messages.length > MAX_COMMITS && `Looked for tickets in the latest ${MAX_COMMITS} commits only.`,
    Math.max(symbols.length, helpers.length) > MAX_SYMBOLS_SEARCHED &&
      `Looked for mentions of the first ${MAX_SYMBOLS_SEARCHED} symbols only.`,
    uncertain.length > 0 &&
      `The symbols of ${plural(uncertain.length, "file")} may be incomplete: ${uncertain[0]?.path} could not be parsed in full.`,
    untraced.length > 0 &&
      `Only code outside any definition changed in ${firstFew(untraced)}, so no caller was traced. For a file's users, give symbol its path.`,
    ...read.map((change) => importersOfData(files, change)),
    ...edits.map(changedImportSettings),
    weakCount > 0 && `Left out ${plural(weakCount, "test")} with only weak ties to the change.`,
    files.partial,
    filtered.length > 0 &&
      `A git filter, which is never run, leaves it open whether these differ: ${firstFew(filtered.map(({ path }) => path))}. Ask git status.`,
    ...reach.gaps,
    ...leftovers.asides,
    ...unread,
  ];
  return {
    comparison: {
      kind: comparison.kind,
      base: comparison.baseIsCommit ? comparison.base : null,
      head: comparison.head ?? null,
    },
    changedFiles: changes.map(describeFile),
    changedSymbols: symbols.map(({ path, line, qualifiedName, kind, change, isCommentOnly }) => ({
      path,
      line,
      symbol: qualifiedName,
      kind,
      change,
      commentsOnly: isCommentOnly,
    })),
    changedExports,
    breaks,
    callers: directCallers.map(({ path, line, caller, calls, confidence, reason }) => {
      return { path, line, caller, calls, confidence, reason };
    }),
    endpoints: inTurns(reach.endpoints, ({ reaches }) => reaches),
    relatedTests: tests,
    usuallyChangedToo: usualCompanions(coChanges),
    ticketReferences: findTickets(
      [...messages.slice(0, MAX_COMMITS), (comparison.headIsCheckedOut && currentBranch(root)) || ""],
      edits.flatMap((edit) => edit.addedLines),
    ),
    changedContracts: [...changed].filter((path) => contractKindOf(path)),
    documents: findDocuments(
      files,
      symbols.filter(({ change }) => change !== "added").slice(0, MAX_SYMBOLS_SEARCHED),
      changed,
    ),
    riskSignals: Object.keys(riskEvidence),
    riskEvidence,
    /** How many items of each list are not shown. */
    omitted: (total > tests.length ? { relatedTests: total - tests.length } : {}) as Readonly<Record<string, number>>,
    notes: present([...new Set(notes)]),
  };
}
