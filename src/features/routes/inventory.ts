// The endpoints that a request asks for, in the shape of the tool's contract.
import { groupBy, present, tally } from "../../collections.js";
import { NavigatorError } from "../../errors.js";
import type { Snapshot } from "../../index/snapshot.js";
import { ROUTED_LANGUAGES } from "../../languages/catalog.js";
import type { EndpointKind } from "../../model/framework.js";
import { plural } from "../../text/lines.js";
import type { LanguageId } from "../../workspace/file-set.js";
import { isInScope } from "../../workspace/paths.js";
import { unreadNotes } from "../../workspace/unread.js";
import type { CodeAnswer } from "../answer.js";
import type { CallContext } from "../context.js";
import { isInLanguages, languagesFor } from "../language-filter.js";
import { GRPC } from "./grpc.js";
import { listEndpoints, type Endpoint, type EndpointList } from "./list.js";
import type { FrameworkUse } from "./seeds.js";
import { OPENAPI, specifiedEndpoints } from "./specified.js";
import { unreadFrameworkGap, unreadFrameworks } from "./unread-frameworks.js";
import { urlFilter } from "./url-match.js";

interface InventoryRequest {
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
  /** The handler's name. */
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

const ROUTED_IDS = ROUTED_LANGUAGES.flatMap(({ ids }) => ids);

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
async function frameworkFor({ framework, language }: InventoryRequest): Promise<string | undefined> {
  if (language && !ROUTED_IDS.includes(language)) {
    throw new NavigatorError(
      "INVALID_INPUT",
      `Endpoints are not read in ${language}. Use code.search_text, or one of: ${ROUTED_IDS.join(", ")}.`,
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

const countsBy = (endpoints: readonly Endpoint[], key: "kind" | "language" | "framework"): Record<string, number> =>
  Object.fromEntries(tally(endpoints.flatMap((each) => each[key] ?? [])).map(({ name, count }) => [name, count]));

/** A sentence that names the frameworks which are in use and serve none of `endpoints`, if there are any. */
function idleFrameworks(uses: readonly FrameworkUse[], endpoints: readonly Endpoint[]): string | false {
  const homes = new Set(endpoints.map(({ file }) => file));
  // One framework may run on another, whose types its handlers then import, as NestJS does on Fastify.
  const serving = new Set(
    [...endpoints, ...uses.filter(({ file }) => homes.has(file))].map(({ framework }) => framework),
  );
  const idle = groupBy(
    uses.filter(({ framework }) => !serving.has(framework)),
    ({ framework }) => framework,
  );
  const named = Array.from(idle, ([name, [first]]) => `${name} (${first?.file})`);
  return named.length > 0 && `In use, but no route was found: ${named.join(", ")}.`;
}

function summaryOf(matching: readonly Endpoint[], idle: string | false): string {
  const uncertain = matching.filter(({ note }) => note).length;
  const specified = matching.filter(({ framework }) => framework === OPENAPI);
  return present([
    `${plural(matching.length, "endpoint")}${uncertain > 0 ? `, ${uncertain} with an uncertain path` : ""}.`,
    specified[0] &&
      `${specified.length} from a specification (${specified[0].file}), not from code: a handler is matched by its operationId.`,
    idle,
  ]).join(" ");
}

const emptySummary = (leftOut: number): string =>
  `No endpoints found. ${leftOut > 0 ? `The filters left out ${leftOut}.` : "Routes of other frameworks, or built at run time, need a text search."}`;

const HTTP_REQUEST = /^(?:[A-Z]{3,7} +\/|(?:[A-Z]+ +)?https?:\/\/)/;

/** A command line has room for one positional, and no folder is named as an HTTP request is. */
const withRequestAsUrl = (request: InventoryRequest): InventoryRequest =>
  HTTP_REQUEST.test(request.path ?? "") ? { ...request, url: request.url ?? request.path, path: undefined } : request;

/** The endpoints of the code, and those that an OpenAPI file adds. */
async function candidatesFor(
  files: Snapshot,
  { kind, framework, include_tests: includeTests }: InventoryRequest,
  languages: readonly LanguageId[] | undefined,
  signal: AbortSignal,
): Promise<EndpointList> {
  const inCode = await listEndpoints(files, { languages, includeTests, signal });
  // Narrowed to one language, the code's routes no longer show whether a specification only repeats them.
  const mayAdd = !languages && (kind === "any" || kind === "rest");
  if (!mayAdd && framework !== OPENAPI) return inCode;
  const { endpoints, gaps } = await specifiedEndpoints(files, inCode, framework === OPENAPI, signal);
  return { ...inCode, endpoints: [...inCode.endpoints, ...endpoints], gaps: [...inCode.gaps, ...gaps] };
}

export async function takeInventory(given: InventoryRequest, context: CallContext): Promise<CodeAnswer<Inventory>> {
  const request = { ...withRequestAsUrl(given), framework: await frameworkFor(given) };
  const { kind, language, framework, offset = 0 } = request;
  const languages = languagesFor(framework === OPENAPI || framework === GRPC ? { language } : given);
  const scope = context.workspace().resolve(request.path ?? ".").path;
  const files = await context.files();
  const { endpoints, gaps, uses } = await candidatesFor(files, request, languages, context.signal);

  const isOfFramework = (each: { readonly framework: string }): boolean => !framework || each.framework === framework;
  const isInLanguage = (id = ""): boolean => languages?.includes(id) ?? true;
  const inScope = endpoints.filter(
    ({ file, handler }) => isInScope(file, scope) || isInScope(handler.file ?? file, scope),
  );
  const asked = inScope
    .filter((each) => (kind === "any" || each.kind === kind) && isOfFramework(each))
    .filter((each) => framework !== OPENAPI || isInLanguage(each.language));
  const matching = asked.filter(urlFilter(request.url ?? "", asked));
  const items = matching.slice(offset, offset + request.limit).map(itemOf);
  const isEmpty = matching.length === 0;
  const usedInScope = uses.filter((use) => isInScope(use.file, scope) && isOfFramework(use));
  const idle = idleFrameworks(usedInScope, inScope);
  const unread = (framework === undefined ? unreadFrameworks(files, endpoints, uses) : []).filter(
    ({ file }) => isInScope(file, scope) && isInLanguage(files.file(file)?.language),
  );
  const counts = {
    byKind: countsBy(matching, "kind"),
    byLanguage: countsBy(matching, "language"),
    byFramework: countsBy(matching, "framework"),
  };
  return {
    summary: isEmpty ? emptySummary(endpoints.length) : summaryOf(matching, idle),
    data: { totalCount: matching.length, returnedCount: items.length, counts, items },
    resolvedPath: request.path === undefined ? null : scope,
    counts: { returnedCount: items.length, totalMatched: matching.length },
    cuts: [
      ...gaps,
      ...unreadNotes(files, {
        scopes: [scope],
        isEmpty,
        concerns: (path) => isInLanguages(path, languages ?? ROUTED_IDS),
      }),
      isEmpty && idle,
      ...unread.map(unreadFrameworkGap),
      offset + items.length < matching.length &&
        "More endpoints follow. For the next page, add returnedCount to offset. Or narrow path or url.",
    ],
  };
}
