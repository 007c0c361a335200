import type { Declaration, Framework, Router, Routing } from "../../../model/framework.js";
import { addRoutes, ANY, firstAnnotations, hasAnnotation, methodChainsOf, methodNamed, nearest } from "../../routes.js";

const VERBS = ["HttpGet", "HttpPost", "HttpPut", "HttpPatch", "HttpDelete", "HttpHead", "HttpOptions"];
const CONVENTIONS = [
  "MapControllerRoute",
  "MapDefaultControllerRoute",
  "MapAreaControllerRoute",
  "MapRoute",
  "UseMvcWithDefaultRoute",
];
const DEFAULT_PATTERN = "{controller}/{action}/{id?}";

interface Convention {
  readonly file: string;
  readonly pattern: string;
}

/** The patterns that give a path to actions with no route of their own. */
function conventionsIn(routing: Routing): Convention[] {
  return routing.seeds.flatMap((file) => {
    const text = routing.read(file) ?? "";
    if (!CONVENTIONS.some((name) => text.includes(`.${name}(`))) return [];
    const written = [...text.matchAll(/"([^"\n]*\{controller\b[^"\n]*\{action\b[^"\n]*)"/g)].map(
      ([, pattern = ""]) => pattern,
    );
    return [...written, ...(/Default(Controller)?Route\(/.test(text) ? [DEFAULT_PATTERN] : [])].map((pattern) => ({
      file,
      pattern,
    }));
  });
}

function isController(type: Declaration): boolean {
  if (
    type.is !== "type" ||
    ["abstract", "interface", "static"].some((each) => type.modifiers.includes(each)) ||
    hasAnnotation(type, "NonController")
  )
    return false;
  const isMarked =
    type.lineage.some((each) => hasAnnotation(each, "ApiController", "Controller", "Route")) ||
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
  const verbs = firstAnnotations(chain, ...VERBS).map((verb) => {
    const template = verb.arg(0, "template");
    return {
      methods: [methodNamed(verb.name.slice(4)) ?? ANY],
      template: template.isGiven ? template.path : undefined,
    };
  });
  const accepted = firstAnnotations(chain, "AcceptVerbs").flatMap(({ args }) =>
    args.map(({ path }) => path.toUpperCase()),
  );
  const limits = [...verbs.flatMap(({ methods, template }) => (template === undefined ? methods : [])), ...accepted];
  const methods = limits.length > 0 ? limits : [ANY];
  const routes = firstAnnotations(chain, "Route").map((route) => ({
    methods,
    template: route.arg(0, "template").path,
  }));
  const own = verbs.filter(({ template }) => template !== undefined);
  return routes.length === 0 && (limits.length > 0 || own.length === 0)
    ? [...own, { methods, template: undefined }]
    : [...own, ...routes];
}

function addController(router: Router, type: Declaration, conventions: readonly Convention[]): void {
  const bases = firstAnnotations(type.lineage, "Route", "RoutePrefix").map((route) => route.arg(0, "template").path);
  const area = firstAnnotations(type.lineage, "Area")[0]?.arg(0).path;
  const fitting = conventions.filter(({ pattern }) => pattern.includes("{area") === (area !== undefined));
  for (const chain of methodChainsOf(type).filter(isAction)) {
    const [method] = chain;
    const action = firstAnnotations(chain, "ActionName")[0]?.arg(0).path ?? method.name.replace(/Async$/, "");
    const tokens: Readonly<Record<string, string | undefined>> = {
      controller: type.name.replace(/Controller$/, ""),
      action,
      area,
    };
    const expand = (path: string): string =>
      path.replace(
        /[[{](controller|action|area)(?:[=:][^}\]]*)?[\]}]/gi,
        (whole, token: string) => tokens[token.toLowerCase()] ?? whole,
      );
    for (const { methods, template } of templatesOf(chain)) {
      const isAbsolute = template !== undefined && (/^~?\//.test(template) || bases.length === 0);
      const attributed = isAbsolute
        ? [template.replace(/^~/, "")]
        : bases.map((base) => `${base.replace(/^~/, "")}/${template ?? ""}`);
      if (attributed.length > 0) addRoutes(router, methods, attributed.map(expand), method.handler, method);
      else {
        const note = fitting[0] ? undefined : "No route pattern found: the default one is assumed.";
        router.add({
          methods,
          path: expand(fitting[0]?.pattern ?? `${area ?? ""}/${DEFAULT_PATTERN}`),
          handler: method.handler,
          at: method,
          note,
        });
      }
    }
  }
}

export const controllers: Framework = {
  name: "aspnetcore",
  marker: {
    isDeclarative: true,
    words: [...VERBS, ...CONVENTIONS, "Route", "Controller", "ControllerBase", "ApiController", "IActionResult"],
    pattern: new RegExp(
      String.raw`[\[,]\s*(?:${VERBS.join("|")}|Route|ApiController)\b|\bclass \w+Controller\b|\.(?:${CONVENTIONS.join("|")})\(`,
    ),
  },
  open: (routing) => ({
    finish() {
      const router = routing.router("application");
      const conventions = conventionsIn(routing);
      for (const type of routing.declarations().filter(isController))
        addController(router, type, nearest(conventions, type.file));
    },
  }),
};
