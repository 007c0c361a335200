import type { Annotated, Declaration, Framework, Router } from "../../../model/framework.js";
import { addRoutes, ANY, firstAnnotations, hasAnnotation, methodChainsOf, methodsIn, nearest } from "../../routes.js";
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
  if (
    type.is !== "type" ||
    ["abstract", "interface", "static"].some((each) => type.modifiers.includes(each)) ||
    hasAnnotation(type, "NonController")
  )
    return false;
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
): { readonly methods: readonly string[]; readonly template: string | undefined }[] {
  const verbs = firstAnnotations(chain, ...VERBS, "AcceptVerbs", "IActionHttpMethodProvider").map((verb) => ({
    methods: methodsOf(verb),
    template: templateOf(verb),
  }));
  const limits = verbs.flatMap(({ methods, template }) => (template === undefined ? methods : []));
  const methods = limits.length > 0 ? limits : [ANY];
  const routes = firstAnnotations(chain, ...ROUTES)
    .filter(({ instance }) => !instance.declaration?.foreignBases.includes("IActionHttpMethodProvider"))
    .map((route) => ({ methods, template: templateOf(route) ?? "" }));
  const own = verbs.filter(({ template }) => template !== undefined);
  return routes.length === 0 && (limits.length > 0 || own.length === 0)
    ? [...own, { methods, template: undefined }]
    : [...own, ...routes];
}

function addController(
  router: Router,
  type: Declaration,
  conventions: readonly Convention[],
  isLowerCase: boolean,
): void {
  const bases = firstAnnotations(type.lineage, ...ROUTES, "RoutePrefix").map((route) => templateOf(route) ?? "");
  const area = firstAnnotations(type.lineage, "Area")[0]?.arg(0).path;
  for (const chain of methodChainsOf(type).filter(isAction)) {
    const [method] = chain;
    const action = firstAnnotations(chain, "ActionName")[0]?.arg(0).path ?? method.name.replace(/Async$/, "");
    const tokens: RouteValues = {
      controller: type.name.replace(/Controller$/, ""),
      action,
      area,
    };
    const expand = (path: string): string =>
      path
        .replace(
          /[[{](controller|action|area)(?:[=:][^}\]]*)?[\]}]/gi,
          (whole, token: string) => tokens[token.toLowerCase()] ?? whole,
        )
        .replace(/\{[^}]*\}|[A-Z]+/g, (part) => (isLowerCase && !part.startsWith("{") ? part.toLowerCase() : part));
    for (const { methods, template } of templatesOf(chain)) {
      const isAbsolute = template !== undefined && (/^~?\//.test(template) || bases.length === 0);
      const attributed = isAbsolute
        ? [template.replace(/^~/, "")]
        : bases.map((base) => `${base.replace(/^~/, "")}/${template ?? ""}`);
      if (attributed.length > 0) addRoutes(router, methods, attributed.map(expand), method.handler, method);
      else {
        const patterns = conventions.filter((each) => reaches(each, tokens)).map(({ pattern }) => pattern);
        const note = patterns.length > 0 ? undefined : "No route pattern found: the default one is assumed.";
        for (const pattern of note ? [`${area ?? ""}/${DEFAULT_PATTERN}`] : patterns)
          router.add({ methods, path: expand(pattern), handler: method.handler, at: method, note });
      }
    }
  }
}

export const controllers: Framework = {
  name: "aspnetcore",
  marker: {
    isDeclarative: true,
    words: [...VERBS, "Route", "Controller", "ControllerBase", "ApiController", "IActionResult"],
    pattern: new RegExp(String.raw`[\[,]\s*(?:${VERBS.join("|")}|Route|ApiController)\b|\bclass \w+Controller\b`),
  },
  furtherMarker: {
    words: [...CONVENTION_CALLS, "LowercaseUrls"],
    pattern: new RegExp(String.raw`\.(?:${CONVENTION_CALLS.join("|")})\(|\bLowercaseUrls\b`),
  },
  open(routing) {
    const conventions: Convention[] = [];
    return {
      observe: (call) => void conventions.push(...[conventionOf(call) ?? []].flat()),
      finish() {
        const router = routing.router("application");
        const isLowerCase = routing.seeds.some((path) => /\bLowercaseUrls = true/.test(routing.read(path) ?? ""));
        for (const type of routing.declarations().filter(isController))
          addController(router, type, nearest(conventions, type.file), isLowerCase);
      },
    };
  },
};
