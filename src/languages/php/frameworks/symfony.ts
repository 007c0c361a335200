import { isMap, isScalar, LineCounter, parseDocument, type YAMLMap } from "yaml";
import { firstOf } from "../../../collections.js";
import type {
  Annotated,
  Declaration,
  Framework,
  Handler,
  Place,
  Responder,
  Route,
  Routing,
  Term,
} from "../../../model/framework.js";
import { escapeRegExp } from "../../../text/regexp.js";
import { asFields, isFields, textsWithin, type Fields } from "../../../text/values.js";
import { fileNameOf, folderOf, isInScope, joinPath } from "../../../workspace/paths.js";
import { addRoutes, ANY, methodChainsOf, methodOf, methodsIn } from "../../routes.js";
import { splitQualified } from "../import-syntax.js";
import { classNamed } from "./shared.js";

const PARAMETER_FILE = /(^|\/)config\/(services|parameters|config)\.ya?ml$/;
const ROUTE_CONFIG = /(^|\/)config\/(routes(\/[^/]+)?|routing)\.ya?ml$/;

/** A path may be given once for each locale. One that is given for all has the locale `""`. */
type Localised = readonly (readonly [locale: string, path: string])[];

function localised(path: Term | undefined): Localised {
  const byLocale = path?.entries.map(([locale, each]) => [locale, each.path] as const) ?? [];
  return byLocale.length > 0 ? byLocale : (path?.paths ?? [""]).map((each) => ["", each]);
}

const pathsOf = (route: Annotated | undefined): Localised => localised(route?.arg(0, "path"));

const writtenPaths = (value: unknown): Localised =>
  isFields(value)
    ? Object.entries(value).map(([locale, path]) => [locale, String(path)])
    : textsWithin(value).map((path) => ["", path]);

const prefixed = (prefixes: Localised, paths: Localised): Localised =>
  prefixes.flatMap(([outer, prefix]) =>
    paths.flatMap(([inner, path]) =>
      outer && inner && outer !== inner ? [] : [[outer || inner, prefix + path] as const],
    ),
  );

interface Declared extends Omit<Route, "path"> {
  readonly paths: Localised;
}

/** An import of a PHP file of routes, in the form that it has in YAML. */
interface Imported extends Place {
  entry: Fields;
}

function entriesOf(text: string): { readonly entry: Fields; readonly line: number }[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, logLevel: "silent" });
  if (!isMap(document.contents) || document.errors.length > 0) return [];
  const entriesIn = (map: YAMLMap): ReturnType<typeof entriesOf> =>
    map.items.flatMap(({ key, value }) => {
      if (!isScalar(key) || !isMap(value)) return [];
      if (String(key.value).startsWith("when@")) return entriesIn(value);
      return [{ entry: asFields(value.toJSON()), line: lineCounter.linePos(key.range?.[0] ?? 0).line }];
    });
  return entriesIn(document.contents);
}

function handlerNamed(routing: Routing, controller: string, from: string): Handler {
  const [type = "", action = "__invoke"] = controller.split("::");
  return (
    methodOf(classNamed(routing, type, from), action)?.handler ?? { name: `${splitQualified(type).name}.${action}` }
  );
}

function routeOfEntry(routing: Routing, entry: Fields, at: Place): Declared {
  const [controller = ""] = textsWithin(entry.controller ?? asFields(entry.defaults)._controller);
  const methods = textsWithin(entry.methods).flatMap((each) => each.toUpperCase().split("|"));
  const handler = handlerNamed(routing, controller, at.file);
  return { methods: methods.length > 0 ? methods : [ANY], paths: writtenPaths(entry.path), handler, at };
}

function routesOf(type: Declaration): Declared[] {
  const [base] = type.annotations("Route");
  const baseMethods = base ? methodsIn(base.arg(undefined, "methods")) : [ANY];
  const routes = methodChainsOf(type).flatMap(([method]) =>
    method.annotations("Route").map((route) => ({
      methods: methodsIn(route.arg(undefined, "methods"), baseMethods),
      paths: prefixed(pathsOf(base), pathsOf(route)),
      handler: method.handler,
      at: method,
    })),
  );
  const invoked = base && routes.length === 0 ? methodOf(type, "__invoke") : undefined;
  return invoked ? [{ methods: baseMethods, paths: pathsOf(base), handler: invoked.handler, at: invoked }] : routes;
}

const LOADERS = /^(?:attribute|annotation|directory|glob|php|ya?ml|xml|rest)$/;
/** Their routes are the framework's own aids to development. */
const TOOL_BUNDLES = /^(?:Framework|WebProfiler|Twig)Bundle$/;

/** A resource lies beside its importer, or in a bundle, as `@ShopBundle/config/routes.yaml` does. */
function resourcePath(routing: Routing, resource: string, importer: string): string | undefined {
  const [, bundle, path = ""] = /^(?:@(\w+))?([^*]*)/.exec(resource) ?? [];
  if (bundle === undefined) return joinPath(folderOf(importer), path);
  const home = routing.filesMentioning(bundle).find((file) => fileNameOf(file) === `${bundle}.php`);
  if (home === undefined) return void (TOOL_BUNDLES.test(bundle) || routing.reportHidden(importer));
  // A bundle's root is the folder of its class, or the one above `src`.
  const beside = joinPath(folderOf(home), path);
  return routing.paths.some((file) => isInScope(file, beside)) ? beside : joinPath(folderOf(home), "..", path);
}

/** `%name%` stands for a parameter of the container, which a YAML file may set to a plain text. */
const withParameters = (routing: Routing, path: string): string =>
  path.replace(/%([\w.]+|env\([\w:]+\))%/g, (_, name: string) => {
    const setting = new RegExp(String.raw`^\s+${escapeRegExp(name)}: *["']?([\w/|.-]+)["']?$`, "m");
    const files = routing.paths.filter((file) => PARAMETER_FILE.test(file) && routing.isWanted(file));
    return firstOf(files, (file) => setting.exec(routing.read(file))?.[1]) ?? `{?${name}}`;
  });

/** Configuration gives routes, and imports those of other files and of controllers, perhaps with a prefix. */
function addAll(routing: Routing, imports: readonly Imported[]): void {
  const types = routing.declarations().filter(({ is, modifiers }) => is === "type" && !modifiers.includes("abstract"));
  const imported = new Set<string | Declaration>();

  function routesIn(file: string, importers: readonly string[]): Declared[] {
    const written = file.endsWith(".php")
      ? imports.filter((each) => each.file === file)
      : entriesOf(routing.read(file));
    return (importers.includes(file) ? [] : written).flatMap(({ entry, line }) => {
      const [resource] = textsWithin(entry.resource);
      if (resource === undefined) return routeOfEntry(routing, entry, { file, line });
      // A loader of the application's or a library's own makes routes of its resource.
      if (!textsWithin(entry.type).every((type) => LOADERS.test(type))) routing.reportHidden(file);
      const target = resourcePath(routing, resource, file);
      if (target === undefined) return [];
      const controllers = types.filter((type) => resource === "routing.controllers" || isInScope(type.file, target));
      for (const each of [target, ...controllers]) imported.add(each);
      const routes = /\.ya?ml$/.test(target) ? routesIn(target, [...importers, file]) : controllers.flatMap(routesOf);
      return routes.map((route) => ({ ...route, paths: prefixed(writtenPaths(entry.prefix ?? ""), route.paths) }));
    });
  }

  const configs = routing.paths.filter((file) => ROUTE_CONFIG.test(file) && routing.isWanted(file));
  const configured = [...new Set([...configs, ...imports.map(({ file }) => file)])].map((file) => ({
    file,
    routes: routesIn(file, []),
  }));
  const router = routing.router("application");
  const served = [
    ...configured.flatMap(({ file, routes }) => (imported.has(file) ? [] : routes)),
    ...types.filter((type) => !imported.has(type)).flatMap(routesOf),
  ];
  for (const { paths, ...route } of served)
    for (const [, path] of paths) router.add({ ...route, path: withParameters(routing, path) });
}

/** What the calls of a PHP file of routes have set so far. */
interface Configured {
  readonly routes?: readonly Route[];
  readonly imported?: Imported;
}

function configuring(routing: Routing, imports: Imported[], { routes = [], imported }: Configured = {}): Responder {
  const next = (configured?: Configured): Responder => configuring(routing, imports, configured);
  return (call, router) => {
    const { name, at } = call;
    if (name === "add") {
      const paths = localised(call.arg(1)).map(([, path]) => path);
      return router.group("", next({ routes: addRoutes(router, [ANY], paths, { name: call.arg(0).path }, at) }));
    }
    if (name === "collection") return router.group("", next());
    if (name === "import") {
      const [resource] = [call.arg(0).get("path"), call.arg(0)].filter(({ isGiven }) => isGiven);
      imports.push({ file: at.file, line: at.line, entry: { resource: resource?.path } });
      return router.group("", next({ imported: imports.at(-1) }));
    }
    if (name === "prefix" && imported) imported.entry = { ...imported.entry, prefix: call.arg(0).path };
    else if (name === "prefix") router.prefix = call.arg(0).path;
    const [type, action] = call.arg(0).isList ? call.arg(0).elements : [call.arg(0)];
    for (const route of routes) {
      if (name === "methods") route.methods = methodsIn(call.arg(0));
      if (name === "controller" && type)
        route.handler =
          methodOf(type.declaration, action?.path ?? "__invoke")?.handler ??
          handlerNamed(routing, [type.word ?? type.path, action?.path].filter(Boolean).join("::"), at.file);
    }
    return router;
  };
}

export const symfony: Framework = {
  name: "symfony",
  handlerFiles: /Controller|Action/,
  marker: {
    isDeclarative: true,
    words: ["Route", "symfony"],
    pattern: /(?:#\[|@)(?:[\w\\]+\\)?Route\(|"symfony\/framework-bundle"/,
  },
  keepsTrailingSlash: true,
  furtherMarker: { words: ["RoutingConfigurator"], pattern: /\bRoutingConfigurator \$/ },
  open(routing) {
    const imports: Imported[] = [];
    return {
      assume: ({ type = "" }) =>
        type.endsWith("RoutingConfigurator")
          ? routing.router("application", { respond: configuring(routing, imports) })
          : undefined,
      finish: () => addAll(routing, imports),
    };
  },
};
