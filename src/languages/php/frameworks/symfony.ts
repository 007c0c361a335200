import { isMap, isScalar, LineCounter, parseDocument, type YAMLMap } from "yaml";
import type {
  Annotated,
  Declaration,
  Framework,
  Handler,
  Responder,
  Route,
  Routing,
} from "../../../model/framework.js";
import { asFields, isFields, textsWithin, type Fields } from "../../../text/values.js";
import { addRoutes, ANY, methodChainsOf, methodOf, methodsIn } from "../../routes.js";
import { folderOf, isInScope, joinPath } from "../../../workspace/paths.js";
import { splitQualified } from "../import-syntax.js";
import { classNamed } from "./shared.js";

const ROUTE_CONFIG = /(^|\/)config\/(routes(\/[^/]+)?|routing)\.ya?ml$/;

/** A path may be given once for each locale. One that is given for all has the locale `""`. */
type Localised = readonly (readonly [locale: string, path: string])[];

function pathsOf(route: Annotated | undefined): Localised {
  const path = route?.arg(0, "path");
  const localised = path?.entries.map(([locale, each]) => [locale, each.path] as const) ?? [];
  return localised.length > 0 ? localised : (path?.paths ?? [""]).map((each) => ["", each]);
}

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

function finish(routing: Routing): void {
  const types = routing.declarations().filter(({ is, modifiers }) => is === "type" && !modifiers.includes("abstract"));
  const imported = new Set<string | Declaration>();

  function routesIn(file: string, importers: readonly string[]): Declared[] {
    return entriesOf(importers.includes(file) ? "" : (routing.read(file) ?? "")).flatMap(({ entry, line }) => {
      const [resource] = textsWithin(entry.resource);
      if (resource === undefined) {
        const [controller = ""] = textsWithin(entry.controller ?? asFields(entry.defaults)._controller);
        const methods = textsWithin(entry.methods).flatMap((each) => each.toUpperCase().split("|"));
        const handler = handlerNamed(routing, controller, file);
        return [
          {
            methods: methods.length > 0 ? methods : [ANY],
            paths: writtenPaths(entry.path),
            handler,
            at: { file, line },
          },
        ];
      }
      const target = joinPath(folderOf(file), resource.replace(/\*.*/, ""));
      const controllers = types.filter((type) => resource === "routing.controllers" || isInScope(type.file, target));
      for (const each of [target, ...controllers]) imported.add(each);
      const routes = /\.ya?ml$/.test(target) ? routesIn(target, [...importers, file]) : controllers.flatMap(routesOf);
      return routes.map((route) => ({ ...route, paths: prefixed(writtenPaths(entry.prefix ?? ""), route.paths) }));
    });
  }

  const configs = routing.paths.filter((file) => ROUTE_CONFIG.test(file) && routing.isWanted(file));
  const configured = configs.map((file) => ({ file, routes: routesIn(file, []) }));
  const router = routing.router("application");
  for (const { methods, paths, handler, at } of [
    ...configured.flatMap(({ file, routes }) => (imported.has(file) ? [] : routes)),
    ...types.filter((type) => !imported.has(type)).flatMap(routesOf),
  ])
    addRoutes(
      router,
      methods,
      paths.map(([, path]) => path),
      handler,
      at,
    );
}

/** What `$routes->add(name, path)` gives in a PHP file of routes. */
function configuring(routing: Routing, route?: Route): Responder {
  return (call, router) => {
    if (call.name === "add") {
      const added = router.add({
        methods: [ANY],
        path: call.arg(1).path,
        handler: { name: call.arg(0).path },
        at: call.at,
      });
      return router.group("", configuring(routing, added));
    }
    const [type, action] = call.arg(0).isList ? call.arg(0).elements : [call.arg(0)];
    if (route && call.name === "methods") route.methods = methodsIn(call.arg(0));
    if (route && call.name === "controller" && type)
      route.handler =
        methodOf(type.declaration, action?.path ?? "__invoke")?.handler ??
        handlerNamed(routing, type.path, call.at.file);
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
  open: (routing) => ({
    assume: ({ type = "" }) =>
      type.endsWith("RoutingConfigurator")
        ? routing.router("application", { respond: configuring(routing) })
        : undefined,
    finish: () => finish(routing),
  }),
};
