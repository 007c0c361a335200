// Ties endpoints to the code that handles them, so that a trace of callers can end in a route.
import { groupBy } from "../../collections.js";
import { routesByHandler, toRoute, type Route } from "../routes/handlers.js";
import { listEndpoints, type Endpoint } from "../routes/list.js";
import type { Snapshot } from "../../index/snapshot.js";
import { languageIdOf, ROUTED_LANGUAGES } from "../../languages/catalog.js";
import type { Edit } from "./edits.js";

export interface RouteFinder {
  readonly endpoints: readonly Endpoint[];
  /** The routes that are handled by the function which starts on this line. */
  readonly routesOf: (path: string, line: number) => Route[];
  /** The routes whose handler's own text an edit changed. An inline handler is no symbol, so nothing else finds it. */
  readonly routesEditedBy: (edit: Edit) => Route[];
  readonly gaps: readonly string[];
}

/** The line that starts a handler, and those indented below it. */
function blockAt(lines: readonly string[], line: number): readonly string[] {
  const indent = lines[line - 1]?.search(/\S/) ?? 0;
  const isInside = (text: string): boolean => text.search(/\S/) > indent || /^\s*\{?$/.test(text);
  let end = line;
  while (end < lines.length && isInside(lines[end]!)) end++;
  return lines.slice(line - 1, end);
}

/** Undefined when the languages of `paths` are known to serve no endpoint. */
export async function openRouteFinder(
  files: Snapshot,
  paths: readonly string[],
  signal: AbortSignal,
): Promise<RouteFinder | undefined> {
  const changed = new Set(paths.map((path) => languageIdOf(path)));
  const languages = ROUTED_LANGUAGES.flatMap(({ ids }) => (ids.some((id) => changed.has(id)) ? ids : []));
  const { endpoints, gaps } = await listEndpoints(files, { languages, signal });
  if (endpoints.length === 0 && gaps.length === 0) return undefined;
  const byFile = groupBy(endpoints, ({ handler }) => handler.file);
  const texts = new Map<string, string[]>();
  function handlerLines({ handler: { file = "", line = 1 } }: Endpoint): readonly string[] {
    if (!texts.has(file)) texts.set(file, files.workspace.tryReadText(file)?.split("\n") ?? []);
    return blockAt(texts.get(file)!, line);
  }
  function isEdited(endpoint: Endpoint, { before, after }: Edit): boolean {
    const text = handlerLines(endpoint).join("\n").trimEnd();
    return after.includes(text) && !before.includes(text);
  }
  return {
    endpoints,
    routesOf: routesByHandler(endpoints),
    routesEditedBy: (edit) => (byFile.get(edit.path) ?? []).filter((each) => isEdited(each, edit)).map(toRoute),
    gaps,
  };
}
