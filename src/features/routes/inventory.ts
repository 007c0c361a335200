// The endpoints that a request asks for, in the shape of the tool's contract.
import { groupBy, present, tally } from "../../collections.js";
import { NavigatorError } from "../../errors.js";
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
import { listEndpoints, type Endpoint } from "./list.js";
import type { FrameworkUse } from "./seeds.js";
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
async function frameworkFor({ framework, language }: Request): Promise<string | undefined> {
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
  const serving = new Set(endpoints.map(({ framework }) => framework));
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

export async function takeInventory(given: Request, context: CallContext): Promise<CodeAnswer<Inventory>> {
  // No folder is named as a request is, and a command line has room for one positional.
  const request = /^(?:[A-Z]{3,7} +\/|(?:[A-Z]+ +)?https?:\/\/)/.test(given.path ?? "")
    ? { ...given, url: given.url ?? given.path, path: undefined }
    : given;
  const { kind, language, offset = 0 } = request;
  const { signal } = context;
  const framework = await frameworkFor(request);
  const languages = languagesFor(framework === OPENAPI || framework === GRPC ? { language } : request);
  const scope = context.workspace().resolve(request.path ?? ".").path;
  const files = await context.files();
  const inCode = await listEndpoints(files, { languages, includeTests: request.include_tests, signal });
  // Narrowed to one language, the code's routes no longer show whether a specification only repeats them.
  const specified =
    framework === OPENAPI || (!languages && (kind === "any" || kind === "rest"))
      ? await specifiedEndpoints(files, inCode.endpoints, framework === OPENAPI, signal)
      : { endpoints: [], gaps: [] };
  const endpoints = [...inCode.endpoints, ...specified.endpoints];

  const isAsked = (use: Pick<FrameworkUse, "framework">): boolean => (framework ?? use.framework) === use.framework;
  const isInLanguage = (id = ""): boolean => languages?.includes(id) ?? true;
  const inScope = endpoints.filter(
    ({ file, handler }) => isInScope(file, scope) || isInScope(handler.file ?? file, scope),
  );
  const asked = inScope.filter(
    (each) =>
      (kind === "any" || each.kind === kind) && isAsked(each) && (framework !== OPENAPI || isInLanguage(each.language)),
  );
  const matching = asked.filter(urlFilter(request.url ?? "", asked));
  const items = matching.slice(offset, offset + request.limit).map(itemOf);
  const isEmpty = matching.length === 0;
  const idle = idleFrameworks(
    inCode.uses.filter((use) => isInScope(use.file, scope) && isAsked(use)),
    inScope,
  );
  const unread = (framework === undefined ? unreadFrameworks(files) : []).filter(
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
      ...inCode.gaps,
      ...specified.gaps,
      ...unreadNotes(files, {
        scopes: [scope],
        isEmpty,
        concerns: (path) => isInLanguages(path, languages ?? ROUTED_IDS),
      }),
      isEmpty && idle,
      ...unread.map((use) => `The routes of ${use.framework} are not read. Open ${use.file}.`),
      offset + items.length < matching.length &&
        "More endpoints follow. For the next page, add returnedCount to offset. Or narrow path or url.",
    ],
  };
}
