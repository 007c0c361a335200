import { routesByHandler } from "../routes/handlers.js";
import { listEndpoints } from "../routes/list.js";
import type { CallerOptions } from "./callers.js";
import type { Snapshot } from "../../index/snapshot.js";
import { loadFamily } from "../../languages/catalog.js";
import { specifiedEndpoints } from "../routes/specified.js";

export interface RouteLookup {
  readonly routesOf: CallerOptions["routesOf"];
  readonly gaps: readonly string[];
}

/** The routes whose handlers could call into the file at `path`. */
export async function routesAround(files: Snapshot, path: string, signal: AbortSignal): Promise<RouteLookup> {
  const languages = (await loadFamily(files.file(path)?.language))?.languages ?? [];
  const inCode = await listEndpoints(files, { languages, signal });
  const { endpoints, gaps } = inCode;
  // A handler is matched to a specification by its name alone, so only where the code is known to hide routes.
  const specified = gaps.length > 0 ? (await specifiedEndpoints(files, inCode, false, signal)).endpoints : [];
  return { routesOf: routesByHandler([...endpoints, ...specified]), gaps };
}
