// The endpoints that a request asks for, in the shape of the tool's contract.
import { groupBy, tally } from "../../collections.js";
import { NavigatorError } from "../../errors.js";
import { ROUTED_LANGUAGES } from "../../languages/catalog.js";
import type { EndpointKind } from "../../model/framework.js";
import { plural } from "../../text/lines.js";
import type { LanguageId } from "../../workspace/file-set.js";
import { isInScope } from "../../workspace/paths.js";
import type { CodeAnswer } from "../answer.js";
import type { CallContext } from "../context.js";
import { unreadNotes } from "../../workspace/unread.js";
import { isInLanguages, languagesFor } from "../language-filter.js";
import { GRPC } from "./grpc.js";
import { listEndpoints, type Endpoint } from "./list.js";
import { OPENAPI, specifiedEndpoints } from "./specified.js";
import { unreadFrameworks } from "./unread-frameworks.js";
import { urlFilter } from "./url-match.js";

interface Request {
  readonly path?: string;
  readonly kind: EndpointKind | "any";
  readonly url?: string;
  readonly include_tests?: boolean;
  readonly language?: LanguageId;
  readonly framework?: string;
  readonly limit: number;
  readonly offset?: number;
}

export interface EndpointItem extends Omit<Endpoint, "handler"> {
  /** The handler's. */
  readonly name: string;
  /** Where the handler is defined, if that is known and is not where the route is declared. */
  readonly handler?: { readonly file: string; readonly line: number };
}

export interface Inventory {
  readonly totalCount: number;
  readonly returnedCount: number;
  readonly counts: Readonly<Record<"byKind" | "byLanguage" | "byFramework", Readonly<Record<string, number>>>>;
  readonly items: readonly EndpointItem[];
}

const FRAMEWORK_ALIASES: Readonly<Record<string, string>> = {
  remix: "react-router",
  next: "nextjs",
  nest: "nestjs",
  aspnet: "aspnetcore",
  swagger: OPENAPI,
};

function itemOf({ handler: { name, file, line }, ...endpoint }: Endpoint): EndpointItem {
  const isElsewhere = file !== undefined && line !== undefined && (file !== endpoint.file || line !== endpoint.line);
  return { name, ...endpoint, handler: isElsewhere ? { file, line } : undefined };
}

/** An empty list for a framework or language that is not read would pass for an answer. */
async function frameworkFor({ framework, language }: Request): Promise<string | undefined> {
  const routed = ROUTED_LANGUAGES.flatMap(({ ids }) => ids);
  if (language && !routed.includes(language)) {
    throw new NavigatorError(
      "INVALID_INPUT",
      `Endpoints are not read in ${language}. Use code.search_text, or one of: ${routed.join(", ")}.`,
    );
  }
  if (framework === undefined) return undefined;
  const name = FRAMEWORK_ALIASES[framework.toLowerCase()] ?? framework.toLowerCase();
  const rules = await Promise.all(ROUTED_LANGUAGES.map(({ load }) => load()));
  const inCode = rules.flatMap(({ routingRules }) => routingRules.frameworks.map((each) => each.name));
  const known = new Set([...inCode, GRPC, OPENAPI]);
  if (known.has(name)) return name;
  throw new NavigatorError(
    "INVALID_INPUT",
    `Endpoints are not read for "${framework}". Use one of: ${[...known].join(", ")}.`,
  );
}

export async function takeInventory(request: Request, context: CallContext): Promise<CodeAnswer<Inventory>> {
  const framework = await frameworkFor(request);
  const languages = languagesFor(
    framework === OPENAPI || framework === GRPC ? { language: request.language } : request,
  );
  const scope = context.workspace().resolve(request.path ?? ".").path;
  const options = { languages, includeTests: request.include_tests, signal: context.signal };
  const files = await context.files();
  const inCode = await listEndpoints(files, options);
  // Narrowed to one language, the code's routes no longer show whether a specification only repeats them.
  const specified =
    framework === OPENAPI || (!languages && (request.kind === "any" || request.kind === "rest"))
      ? await specifiedEndpoints(files, inCode.endpoints, framework === OPENAPI, context.signal)
      : { endpoints: [], gaps: [] };
  const endpoints = [...inCode.endpoints, ...specified.endpoints];
  const isInPath = ({ file, handler }: Endpoint): boolean =>
    isInScope(file, scope) || isInScope(handler.file ?? file, scope);
  const asked = endpoints.filter(
    (endpoint) =>
      (request.kind === "any" || endpoint.kind === request.kind) &&
      (framework === undefined || endpoint.framework === framework) &&
      (framework !== OPENAPI || !languages || languages.some((id) => id === endpoint.language)) &&
      isInPath(endpoint),
  );
  const matching = asked.filter(urlFilter(request.url ?? "", asked));
  const countsBy = (key: "kind" | "language" | "framework"): Record<string, number> =>
    Object.fromEntries(
      tally(matching.flatMap((endpoint) => endpoint[key] ?? [])).map(({ name, count }) => [name, count]),
    );
  const { offset = 0 } = request;
  const items = matching.slice(offset, offset + request.limit).map(itemOf);
  const uncertain = matching.filter(({ note }) => note).length;
  const counts = { byKind: countsBy("kind"), byLanguage: countsBy("language"), byFramework: countsBy("framework") };
  const hint =
    endpoints.length > 0
      ? `The filters left out ${endpoints.length}.`
      : "Routes of other frameworks, or built at run time, need a text search.";
  const served = new Set(endpoints.filter(isInPath).map((endpoint) => endpoint.framework));
  const unserved = [
    ...groupBy(
      inCode.uses.filter(({ file }) => isInScope(file, scope)),
      (use) => use.framework,
    ),
  ].flatMap(([name, [first]]) => ((framework ?? name) === name && !served.has(name) ? `${name} (${first?.file})` : []));
  const idle = unserved.length > 0 && `In use, but no route was found: ${unserved.join(", ")}.`;
  const fromFile = matching.filter((endpoint) => endpoint.framework === OPENAPI);
  const source = fromFile[0]
    ? ` ${fromFile.length} from a specification (${fromFile[0].file}), not from code: a handler is matched by its operationId.`
    : "";
  return {
    summary:
      matching.length === 0
        ? `No endpoints found. ${hint}`
        : `${plural(matching.length, "endpoint")}${uncertain > 0 ? `, ${uncertain} with an uncertain path` : ""}.${source}${idle ? ` ${idle}` : ""}`,
    data: { totalCount: matching.length, returnedCount: items.length, counts, items },
    resolvedPath: request.path === undefined ? null : scope,
    counts: { returnedCount: items.length, totalMatched: matching.length },
    cuts: [
      ...inCode.gaps,
      ...specified.gaps,
      ...unreadNotes(files, {
        scopes: [scope],
        isEmpty: matching.length === 0,
        concerns: (path) => isInLanguages(path, languages ?? ROUTED_LANGUAGES.flatMap(({ ids }) => ids)),
      }),
      matching.length === 0 && idle,
      ...(framework === undefined ? unreadFrameworks(files) : [])
        .filter(
          ({ file }) => isInScope(file, scope) && (languages?.some((id) => id === files.file(file)?.language) ?? true),
        )
        .map(({ framework: name, file }) => `The routes of ${name} are not read. Open ${file}.`),
      offset + items.length < matching.length &&
        `More endpoints follow. For the next page, add returnedCount to offset. Or narrow path or url.`,
    ],
  };
}
