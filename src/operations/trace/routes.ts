import { groupBy } from "../../collections.js";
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
  const byHandler = groupBy(endpoints, ({ handler }) => `${handler.file}:${handler.line}`);
  return {
    routesOf: (file, line) =>
      byHandler.get(`${file}:${line}`)?.map(({ method, path, field }) => ({ method, path: field ?? path })) ?? [],
    gaps,
  };
}
