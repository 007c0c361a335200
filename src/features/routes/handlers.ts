import { groupBy } from "../../collections.js";
import type { Endpoint } from "./list.js";

export interface Route {
  readonly method: string;
  readonly path: string;
}

export const toRoute = ({ method, path, field }: Endpoint): Route => ({ method, path: field ?? path });

/** Looks up the routes that are handled by the function which starts on a line. */
export function routesByHandler(endpoints: readonly Endpoint[]): (path: string, line: number) => Route[] {
  const byHandler = groupBy(endpoints, ({ handler }) => `${handler.file}:${handler.line}`);
  return (path, line) => byHandler.get(`${path}:${line}`)?.map(toRoute) ?? [];
}
