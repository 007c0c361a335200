import { routesByHandler } from "../../endpoints/handlers.js";
import { listEndpoints } from "../../endpoints/list.js";
import type { CallerOptions } from "../../graph/callers.js";
import type { FileSet } from "../../index/file-set.js";
import { loadCallRules } from "../../languages/call-rules.js";

export interface RouteLookup {
  readonly routesOf: CallerOptions["routesOf"];
  readonly gaps: readonly string[];
}

/** The routes whose handlers could call into the file at `path`. */
export async function routesAround(files: FileSet, path: string, signal: AbortSignal): Promise<RouteLookup> {
  const languages = (await loadCallRules(files.file(path)?.language))?.languages ?? [];
  const { endpoints, gaps } = await listEndpoints(files, { languages, signal });
  return { routesOf: routesByHandler(endpoints), gaps };
}
