// The map joins what manifests declare (`project.ts`), the entry points that none does, and the key files that imports
// point to. `budget.ts` shares the reply's size among those lists.
import { present, tally } from "../../collections.js";
import { readGitState } from "../../git/state.js";
import { contractKindOf, isAgentFile, isPeripheral } from "../../index/file-roles.js";
import { plural } from "../../text/lines.js";
import type { Listing } from "../../workspace/listing.js";
import { isInScope } from "../../workspace/paths.js";
import type { Workspace } from "../../workspace/workspace.js";
import { scanHandles } from "../handles/handle-scan.js";
import { estimateTokens, fitLists } from "./budget.js";
import { findEntryPoints } from "./entry-points.js";
import { findKeyFiles } from "./key-files.js";
import { countLanguages } from "./languages.js";
import { isManifest } from "./manifests.js";
import { describeProject } from "./project.js";

const MAX_DOCUMENTS_READ = 2_000;
/** One key file is looked into for each so many tokens of the budget. */
const TOKENS_A_KEY_FILE = 100;
const MAX_KEY_FILES = 40;
/** For the `schema` and `capability` that the front ends add, and the router's reason. */
const ENVELOPE_TOKENS = 45;

/** The order in which the lists get room, and how many items each adds in a turn. */
const SHARES = {
  languages: 1,
  topLevel: 3,
  commands: 2,
  entryPoints: 1,
  instructions: 1,
  keyFiles: 2,
  packages: 2,
  manifests: 1,
  contracts: 1,
  typedDocuments: 1,
  nestedRepositories: 1,
};

type ListName = keyof typeof SHARES;

export interface MapRequest {
  readonly budget: number;
  readonly scope?: string;
  readonly maxFiles?: number;
}

/** The product's own files before samples and tests, and outer ones before inner. */
function mostImportantFirst(paths: readonly string[]): string[] {
  const keyed = paths.map((path) => ({ path, key: (isPeripheral(path) ? 1_000 : 0) + path.split("/").length }));
  return keyed.sort((a, b) => a.key - b.key).map(({ path }) => path);
}

async function survey(workspace: Workspace, listing: Listing, scope: string, { budget, maxFiles }: MapRequest) {
  const inScope = listing.files.filter(({ path }) => isInScope(path, scope));
  const kept =
    maxFiles !== undefined && new Set(mostImportantFirst(inScope.map(({ path }) => path)).slice(0, maxFiles));
  const files = kept ? inScope.filter(({ path }) => kept.has(path)) : inScope;
  const paths = files.map(({ path }) => path);
  const manifests = mostImportantFirst(paths.filter(isManifest));
  const project = describeProject(workspace, new Set(listing.files.map(({ path }) => path)), manifests, paths);
  const entries = findEntryPoints(workspace, files, scope);
  const documents = scanHandles(workspace, files, MAX_DOCUMENTS_READ);
  const key = await findKeyFiles(
    workspace,
    listing,
    files,
    scope,
    Math.min(MAX_KEY_FILES, Math.ceil(budget / TOKENS_A_KEY_FILE)),
  );
  const topLevelOf = (path: string): string =>
    path.slice(0, Math.max(0, path.indexOf("/", scope.length + 1))) || scope || ".";
  const lists = {
    languages: countLanguages(workspace, paths),
    topLevel: tally(paths.map(topLevelOf)),
    instructions: mostImportantFirst(
      paths.filter(
        (path) =>
          isAgentFile(path) || /^(?:README|CONTRIBUTING)(?:\.\w+)?$/i.test(path.slice(scope ? scope.length + 1 : 0)),
      ),
    ),
    manifests,
    packages: project.packages,
    entryPoints: [
      ...new Set([...project.declaredEntryPoints, ...mostImportantFirst(entries.byName), ...entries.byContent]),
    ],
    commands: project.commands,
    keyFiles: key.keyFiles,
    contracts: mostImportantFirst(paths.filter((path) => contractKindOf(path))).map((path) => ({
      path,
      kind: contractKindOf(path),
    })),
    typedDocuments: tally(documents.handles.flatMap((handle) => handle.type ?? [])),
    nestedRepositories: listing.skipped
      .filter(({ path, reason }) => reason === "nested-repository" && isInScope(path, scope))
      .map(({ path }) => path),
  };
  const notes = [
    ...listing.notes.slice(0, 1),
    inScope.length === 0 && "No files here, or only ignored ones.",
    files.length < inScope.length && `Describes ${files.length} of ${plural(inScope.length, "file")}: raise maxFiles.`,
    documents.unscannedCount > 0 && `typedDocuments counts the first ${MAX_DOCUMENTS_READ} documents.`,
    ...project.notes,
    entries.note,
    key.note,
  ];
  return {
    fileCount: inScope.length,
    truncated: files.length < inScope.length,
    lists,
    notes: present(notes),
  };
}

export async function buildMap(workspace: Workspace, listing: Listing, request: MapRequest) {
  const scope = workspace.resolve(request.scope ?? "").path;
  const { fileCount, truncated, lists, notes } = await survey(workspace, listing, scope, request);
  const repository = { root: workspace.root, ...readGitState(workspace.root) };
  const names = Object.keys(SHARES) as ListName[];

  function withCounts(counts: ReadonlyMap<ListName, number>) {
    const shown = Object.fromEntries(
      Object.entries(lists).map(([name, items]) => [name, items.slice(0, counts.get(name as ListName))]),
    ) as typeof lists;
    const cut = names
      .map((name) => [name, lists[name].length - shown[name].length] as const)
      .filter(([, count]) => count > 0);
    return {
      repository,
      inventory: { fileCount, truncated, ...shown },
      /** How many items of each list did not fit. */
      omitted: Object.fromEntries(cut) as Partial<Record<ListName, number>>,
      notes: cut.length > 0 ? [...notes, "Raise budget or set scope for what is omitted."] : notes,
    };
  }
  const sizes = names.map((name) => ({ name, length: lists[name].length, share: SHARES[name] }));
  const fits = (counts: ReadonlyMap<ListName, number>): boolean =>
    estimateTokens(JSON.stringify(withCounts(counts))) + ENVELOPE_TOKENS <= request.budget;
  return withCounts(fitLists(sizes, fits));
}
