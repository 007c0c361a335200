// The data of `code.inspect_tree`.
import { posix } from "node:path";
import { foldersAbove, isInScope } from "../../workspace/paths.js";
import { plural } from "../../text/lines.js";
import type { ListedFile, Listing } from "../../workspace/listing.js";
import type { Workspace } from "../../workspace/workspace.js";
import { globMatcher } from "../../workspace/glob.js";
import { shallowest, type TreeItem } from "./tree-item.js";

const DEFAULT_DEPTH = 3;

export interface TreeRequest {
  readonly path?: string;
  readonly max_depth?: number;
  readonly extensions?: readonly string[];
  readonly file_pattern?: string;
  readonly include_stats?: boolean;
  readonly include_hidden?: boolean;
  readonly limit: number;
}

function fileFilter({ extensions = [], file_pattern }: TreeRequest, scope: string): (path: string) => boolean {
  const endings = extensions.map((extension) => `.${extension.replace(/^\*?\./, "").toLowerCase()}`);
  const matchesPattern = file_pattern ? globMatcher(file_pattern, scope) : () => true;
  return (path) =>
    (endings.length === 0 || endings.some((end) => path.toLowerCase().endsWith(end))) && matchesPattern(path);
}

interface Totals {
  files: number;
  bytes: number;
  newest: number;
}

/** What each file, and each folder above one, adds up to. */
function totalsOf(files: readonly Pick<ListedFile, "path" | "size" | "mtimeMs">[]): Map<string, Totals> {
  const totals = new Map<string, Totals>();
  for (const { path, size, mtimeMs } of files) {
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      const total = totals.get(path.slice(0, end)) ?? { files: 0, bytes: 0, newest: 0 };
      total.files++;
      total.bytes += size;
      total.newest = Math.max(total.newest, mtimeMs);
      totals.set(path.slice(0, end), total);
    }
  }
  return totals;
}

export function listTree(workspace: Workspace, listing: Listing, request: TreeRequest) {
  const { path: scope, type } = workspace.resolve(request.path ?? "");
  const start = type === "file" || scope === "" ? scope.lastIndexOf("/") + 1 : scope.length + 1;
  const isVisible = (path: string): boolean =>
    isInScope(path, scope) &&
    (type === "file" || request.include_hidden === true || !/(?:^|\/)\./.test(path.slice(start)));
  const depthOf = (path: string): number => path.slice(start).split("/").length;
  const skipped = (reason: string): string[] =>
    listing.skipped.filter((entry) => entry.reason === reason).map((entry) => entry.path);

  const links = new Set(skipped("symlink"));
  const passes = fileFilter(request, scope);
  const files = [...listing.files, ...[...links].map((path) => ({ path, size: 0, mtimeMs: 0 }))].filter(
    ({ path }) => isVisible(path) && passes(path),
  );
  const totals = totalsOf(files);
  const isFiltered = Boolean(request.file_pattern || request.extensions?.length);
  const folders = [...listing.folders, ...skipped("nested-repository")].filter(
    (path) => path !== scope && isVisible(path) && (!isFiltered || totals.has(path)),
  );

  const entryCounts = new Map<string, number>();
  for (const path of [...folders, ...files.map((file) => file.path)])
    entryCounts.set(posix.dirname(path), (entryCounts.get(posix.dirname(path)) ?? 0) + 1);
  /** A folder that is its parent's only entry takes no level, or `org/example/shop` would use up all three. */
  const isPassage = (folder: string): boolean =>
    request.max_depth === undefined && entryCounts.get(posix.dirname(folder)) === 1;
  const levelOf = (path: string): number =>
    1 + foldersAbove(path).filter((folder) => folder.length >= start && folder !== "" && !isPassage(folder)).length;
  const maxDepth = request.max_depth ?? DEFAULT_DEPTH;

  function toItem(path: string, type: TreeItem["type"]): TreeItem[] {
    const depth = depthOf(path);
    if (levelOf(path) > maxDepth) return [];
    const { files: fileCount = 0, bytes = 0, newest = 0 } = totals.get(path) ?? {};
    const detail = type === "file" ? { extension: posix.extname(path) || undefined } : { fileCount };
    const stats = request.include_stats
      ? { sizeBytes: bytes, modifiedAt: newest ? new Date(newest).toISOString() : null, isSymlink: links.has(path) }
      : undefined;
    return [{ path, name: posix.basename(path), type, depth, ...detail, stats }];
  }
  const all = [
    ...folders.flatMap((path) => toItem(path, "directory")),
    ...files.flatMap(({ path }) => toItem(path, "file")),
  ];
  const items = shallowest(all, request.limit);
  const root = scope || ".";
  const leftOut = listing.skipped.find((entry) => isInScope(scope, entry.path));
  return {
    resolvedPath: root,
    summary:
      leftOut && all.length === 0
        ? `"${root}" is not listed (${leftOut.reason}).`
        : `${plural(all.length, "entry", "entries")} in "${root}", to depth ${all.reduce((deepest, { depth }) => Math.max(deepest, depth), maxDepth)}.`,
    data: { root, entryCount: items.length, items },
    counts: { returnedCount: items.length, totalMatched: all.length },
    cuts: [
      items.length < all.length &&
        `Showing the ${items.length} shallowest entries. Name a deeper path, or raise limit.`,
    ],
  };
}
