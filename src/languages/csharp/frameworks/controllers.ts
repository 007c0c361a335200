import type { Annotated, Declaration, Framework, Router, Routing } from "../../../model/framework.js";
import { ANY, firstAnnotations, hasAnnotation, methodChainsOf, methodsIn, nearest } from "../../routes.js";
import {
  CONVENTION_CALLS,
  conventionOf,
  DEFAULT_PATTERN,
  reaches,
  type Convention,
  type RouteValues,
} from "./conventions.js";

const VERBS = ["HttpGet", "HttpPost", "HttpPut", "HttpPatch", "HttpDelete", "HttpHead", "HttpOptions"];
const ROUTES = ["Route", "IRouteTemplateProvider"];

/** An attribute of the application's own may set its template and methods as properties. */
function templateOf(attribute: Annotated): string | undefined {
  const given = attribute.name === "AcceptVerbs" ? attribute.arg(undefined, "Route") : attribute.arg(0, "template");
  const template = attribute.name.startsWith("I") ? attribute.instance.get("Template") : given;
  return template.isGiven && (template.text !== undefined || template === given) ? template.path : undefined;
}

function methodsOf({ name, args, instance }: Annotated): readonly string[] {
  if (name === "IActionHttpMethodProvider") return methodsIn(instance.get("HttpMethods"));
  return name === "AcceptVerbs" ? args.flatMap((each) => methodsIn(each)) : [name.slice("Http".length).toUpperCase()];
}

function isController(type: Declaration): boolean {
  const isConcrete = !type.modifiers.some((each) => ["abstract", "interface", "static"].includes(each));
  if (type.is !== "type" || !isConcrete || hasAnnotation(type, "NonController")) return false;
  const isMarked =
    type.lineage.some((each) => hasAnnotation(each, "ApiController", "Controller", ...ROUTES)) ||
    type.foreignBases.some((base) => /Controller(Base)?$/.test(base));
  return isMarked || type.methods.some((method) => hasAnnotation(method, ...VERBS));
}

function isAction(chain: readonly Declaration[]): boolean {
  const { modifiers = [], name = "" } = chain[0] ?? {};
  return (
    modifiers.includes("public") &&
    !modifiers.includes("static") &&
    !modifiers.includes("constructor") &&
    !/^(On(Action|Result)Execut|Dispose$)/.test(name) &&
    firstAnnotations(chain, "NonAction").length === 0
  );
}

/** An `HttpGet` with a template is a route of its own. One without limits the methods of the action's `Route`s. */
function templatesOf(
  chain: readonly Declaration[],
  unmarked: string,
): { readonly methods: readonly string[]; readonly template: string | undefined }[] {
  const verbs = firstAnnotations(chain, ...VERBS, "AcceptVerbs", "IActionHttpMethodProvider").map((verb) => ({
    methods: methodsOf(verb),
    template: templateOf(verb),
  }));
  const limits = verbs.flatMap(({ methods, template }) => (template === undefined ? methods : []));
  const methods = limits.length > 0 ? limits : [unmarked];
  const routes = firstAnnotations(chain, ...ROUTES)
    .filter(({ instance }) => !instance.declaration?.foreignBases.includes("IActionHttpMethodProvider"))
    .map((route) => ({ methods, template: templateOf(route) ?? "" }));
  const own = verbs.filter(({ template }) => template !== undefined);
  return routes.length === 0 && (limits.length > 0 || own.length === 0)
    ? [...own, { methods, template: undefined }]
    : [...own, ...routes];
}

/** What start-up code sets for all controllers. */
interface Options {
  readonly isLowerCase: boolean;
  /** A transformer of route tokens is taken to be the usual one, which turns `ListAll` into `list-all`. */
  readonly slugifies: boolean;
  /** The application's own listing names each version, in place of the `apiVersion` parameter. */
  readonly namesVersions: boolean;
  readonly note: string | undefined;
}

const slugOf = (name: string): string => name.replace(/(?<=[a-z\d])(?=[A-Z])/g, "-").toLowerCase();

function expanded(template: string, tokens: RouteValues, { isLowerCase, slugifies }: Options): string {
  return template
    .replace(/(?<!\[)[[{](controller|action|area)(?:[=:][^}\]]*)?[\]}]/gi, (whole, token: string) => {
      const value = tokens[token.toLowerCase()];
      if (value === undefined) return whole;
      return slugifies ? slugOf(value) : value;
    })
    .replace(/([[\]])\1/g, "$1")
    .replace(/\{[^}]*\}|[A-Z]+/g, (part) => (isLowerCase && !part.startsWith("{") ? part.toLowerCase() : part));
}

function withVersions(path: string, type: Declaration, chain: readonly Declaration[]): string[] {
  const own = firstAnnotations(chain, "MapToApiVersion", "ApiVersion");
  const declared = own.length > 0 ? own : firstAnnotations(type.lineage, "ApiVersion");
  // A version is a text, or the numbers of `new ApiVersion(3, 0)`.
  const versions = declared.map((each) => {
    const version = each.arg(0);
    const parts = version.origin?.args ?? [version];
    const written = parts.map((part) => part.path).join(".");
    return written.replace(/\.0$/, "");
  });
  return versions.length > 0 ? versions.map((version) => path.replace(/\{\w+:apiVersion\}/, version)) : [path];
}

/** An action's template follows each of its controller's, unless it starts at the root. */
function combined(bases: readonly string[], template: string | undefined): string[] {
  const isAbsolute = template !== undefined && (/^~?\//.test(template) || bases.length === 0);
  const joined = isAbsolute ? [template] : bases.map((base) => `${base}/${template ?? ""}`);
  return joined.map((each) => each.replace(/^~/, ""));
}

/** In Web API 2, an action with no attribute serves the method that its name starts with. */
const methodByName = (name: string): string =>
  /^(?:get|put|delete|patch|head|options)/i.exec(name)?.[0].toUpperCase() ?? "POST";

function addController(router: Router, type: Declaration, conventions: readonly Convention[], options: Options): void {
  const bases = firstAnnotations(type.lineage, ...ROUTES, "RoutePrefix").map((route) => templateOf(route) ?? "");
  const isWebApi = type.foreignBases.some((base) => /(?:^|\.)ApiController$/.test(base));
  const serving = conventions.filter((each) => (each.isWebApi ?? false) === isWebApi);
  const usual = isWebApi ? "api/{controller}/{id?}" : DEFAULT_PATTERN;
  const area = firstAnnotations(type.lineage, "Area")[0]?.arg(0).path;
  for (const chain of methodChainsOf(type).filter(isAction)) {
    const [method] = chain;
    const action = firstAnnotations(chain, "ActionName")[0]?.arg(0).path ?? method.name.replace(/Async$/, "");
    const tokens: RouteValues = { controller: type.name.replace(/Controller$/, ""), action, area };
    const add = (methods: readonly string[], templates: readonly string[], note = options.note): void => {
      const paths = templates.map((template) => expanded(template, tokens, options));
      for (const path of options.namesVersions ? paths.flatMap((each) => withVersions(each, type, chain)) : paths)
        router.add({ methods, path, handler: method.handler, at: method, note });
    };
    const patterns = serving.filter((each) => reaches(each, tokens)).map(({ pattern }) => pattern);
    for (const { methods, template } of templatesOf(chain, isWebApi ? methodByName(method.name) : ANY)) {
      const attributed = combined(bases, template);
      if (attributed.length > 0) add(methods, attributed);
      else if (patterns.length > 0) add(methods, patterns);
      else add(methods, [`${area ?? ""}/${usual}`], "No route pattern found: the default one is assumed.");
    }
  }
}

function optionsOf(routing: Routing): Options {
  const isSet = (word: string, pattern: RegExp): boolean =>
    routing.filesMentioning(word).some((path) => pattern.test(routing.read(path)));
  return {
    isLowerCase: isSet("LowercaseUrls", /\bLowercaseUrls = true/),
    slugifies: isSet("RouteTokenTransformerConvention", /\bnew RouteTokenTransformerConvention\(/),
    namesVersions: isSet("SubstituteApiVersionInUrl", /\bSubstituteApiVersionInUrl = true/),
    note: isSet("AttributeRouteModel", /\.AttributeRouteModel\s*=[^=]/)
      ? "A convention of the application's own may change the path."
      : undefined,
  };
}

export const controllers: Framework = {
  name: "aspnetcore",
  marker: {
    isDeclarative: true,
    words: [...VERBS, "Route", "Controller", "ControllerBase", "ApiController", "IActionResult"],
    pattern: new RegExp(String.raw`[\[,]\s*(?:${VERBS.join("|")}|Route|ApiController)\b|\bclass \w+Controller\b`),
  },
  furtherMarker: { words: CONVENTION_CALLS, pattern: new RegExp(String.raw`\.(?:${CONVENTION_CALLS.join("|")})\(`) },
  open(routing) {
    const conventions: Convention[] = [];
    return {
      observe(call) {
        if (CONVENTION_CALLS.includes(call.name)) conventions.push(conventionOf(call));
      },
      finish() {
        const router = routing.router("application");
        const options = optionsOf(routing);
        for (const type of routing.declarations().filter(isController))
          addController(router, type, nearest(conventions, type.file), options);
      },
    };
  },
};
