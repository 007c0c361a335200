// The requests for a route that a change removed or moved. Only the present routes are listed, so a lost one is told by its
// path: the old text spelt it, and requests that hold it have no route now.
import type { FileChange } from "../../git/changes.js";
import type { Snapshot } from "../../index/snapshot.js";
import { captures } from "../../resolve/scans.js";
import { escapeRegExp } from "../../text/regexp.js";
import { folderOf } from "../../workspace/paths.js";
import { filesSpelling } from "../routes/clients/client-files.js";
import { linksFrom } from "../routes/clients/links.js";
import type { Endpoint } from "../routes/list.js";
import type { Break } from "./breaks.js";
import type { Edit } from "./edits.js";
import { formerPathOf } from "./gone-files.js";

/** A text that starts with a slash, the first text of an annotation or a route's call, or the name of a Rails resource. */
const PATH =
  /["'`](\/[^\s"'`]{1,200})["'`]|(?:(?:[@[]\w+|\b(?:path|route|get|post|put|patch|delete))\(|^\s*(?:get|post|put|patch|delete) )["'](\w[^\s"']{0,200})["']|\bresources? :(\w+)/g;
/** The path of a file that is a route by its place. */
const ROUTE_FILE = /(?:^|\/)(?:app|pages|routes|server)(\/api\/.*?)(?:\/(?:route|\+server|index))?(?:\.\w+)+$/;
const FIXED_SEGMENT = /^[\w.-]+$/;

function pathsLostBy({ path, after, removedLines }: Edit, endpoints: readonly Endpoint[]): string[] {
  // A deleted file has no routes left to show that it had any, so those beside it speak for it.
  const declaresRoutes = endpoints.some(({ file }) =>
    after === "" ? folderOf(file) === folderOf(path) : file === path,
  );
  const written = declaresRoutes ? removedLines.flatMap((line) => captures(line, PATH)) : [];
  const kept = new Set(written.length > 0 ? after.split("\n").flatMap((line) => captures(line, PATH)) : []);
  return written.filter((each) => !kept.has(each));
}

/** Matches a URL that holds the path's segments in a row, with anything for a parameter. */
function patternOf(path: string): RegExp {
  const segments = path
    .split("/")
    .flatMap((each) => (FIXED_SEGMENT.test(each) ? escapeRegExp(each) : each ? "[^/]+" : []));
  return new RegExp(`(?:^|[/}])${segments.join("/")}(?![\\w-])`, "i");
}

export async function requestsOfLostRoutes(
  files: Snapshot,
  {
    changes,
    edits,
    endpoints,
  }: { changes: readonly FileChange[]; edits: readonly Edit[]; endpoints: readonly Endpoint[] },
  signal: AbortSignal,
): Promise<Break[]> {
  const served = endpoints.filter(({ kind }) => kind === "rest");
  const gone = changes.flatMap((change) => formerPathOf(change) ?? []);
  const lost = [
    ...edits.flatMap((edit) => pathsLostBy(edit, served)),
    ...gone.flatMap((path) => ROUTE_FILE.exec(path)?.[1] ?? []),
  ];
  const wordOf = (path: string): string | undefined => path.split("/").findLast((each) => FIXED_SEGMENT.test(each));
  const words = new Set(lost.flatMap((path) => wordOf(path) ?? []));
  if (words.size === 0) return [];
  const patterns = lost.filter(wordOf).map(patternOf);
  const { unlinked } = await linksFrom(
    files,
    [...new Set([...words].flatMap((word) => filesSpelling(files, word)))],
    signal,
  );
  return unlinked
    .filter(({ url }) => patterns.some((pattern) => pattern.test(url)))
    .map(({ file, line, url }) => ({ path: file, line, why: `requests ${url}, which no route serves now` }));
}
