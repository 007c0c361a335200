// From a function to the routes that it handles.
import { groupBy } from "../../collections.js";
import { ROUTED_LANGUAGES } from "../../languages/catalog.js";
import { readSource } from "../../resolve/scans.js";
import type { CodeSymbol } from "../../syntax/symbol.js";
import { splitLines } from "../../text/lines.js";
import { escapeRegExp } from "../../text/regexp.js";
import type { FileSet } from "../../workspace/file-set.js";
import type { Endpoint } from "./list.js";
import { findSeeds, markersIn } from "./seeds.js";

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

/** A line that hands a function on beside a path, or under a key that a route has. */
const IN_ROUTE = /["'`]\/|\b[hH]andler\w*\s*[:=]/;
const DECORATOR = /^\s*(?:@|#?\[)/;

interface Mention {
  readonly path: string;
  readonly snippet: string;
  readonly relation: string;
  readonly reason?: string;
}

/** An inline template reads a member, and hands nothing on. */
const isInInlineTemplate = ({ reason, snippet }: Mention): boolean => reason === "in-string" && snippet.includes("{{");

/**
 * False where a function can handle no route, which spares the search for routes. A handler is handed on, or its maker
 * is called, where routes are declared; or it is declared where a framework looks for one.
 */
export async function mayBeHandler(
  files: FileSet,
  path: string,
  { name, line, range, kind }: CodeSymbol,
  mentions: readonly Mention[],
): Promise<boolean> {
  const family = ROUTED_LANGUAGES.find(({ ids }) => ids.some((id) => id === files.file(path)?.language));
  if (!family) return false;
  const head = splitLines(readSource(files, path)).slice(range.start - 1, line);
  const isDecorated = head.some((text) => DECORATOR.test(text));
  const asArgument = new RegExp(String.raw`(?:[,(]|^)\s*(?:[\w$]+\.)*${escapeRegExp(name)}\(.*\)\s*[,)]`);
  return (await family.load()).routingRules.frameworks.some((framework) => {
    const isRouted = ({ path: from, snippet, relation }: Mention): boolean => {
      const [isHandedOn, isInRoute] = [relation === "references", IN_ROUTE.test(snippet)];
      const isInSeed = markersIn(files, from, framework).length > 0;
      return isInSeed ? isHandedOn || isInRoute || asArgument.test(snippet) : isHandedOn && isInRoute;
    };
    const isMethod = kind === "method";
    const isLikely =
      markersIn(files, path, framework).some(({ isDeclarative }) => isDecorated || (isDeclarative && isMethod)) ||
      framework.handlerFiles?.test(path) ||
      (isMethod && framework.handlerMethods?.test(name)) ||
      mentions.some((each) => !isInInlineTemplate(each) && isRouted(each));
    return isLikely && findSeeds(files, [framework], family.ids).seedsOf.size > 0;
  });
}
