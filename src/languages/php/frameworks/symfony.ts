import { isMap, isScalar, LineCounter, parseDocument } from "yaml";
import type { Annotated, Declaration, Framework, Handler, Router, Routing } from "../../../model/framework.js";
import { asFields, textsWithin, type Fields } from "../../../text/values.js";
import { addRoutes, ANY, methodChainsOf, methodOf, methodsIn } from "../../routes.js";
import { folderOf, joinPath } from "../../../workspace/paths.js";
import { splitQualified } from "../import-syntax.js";
import { classNamed } from "./shared.js";

const ROUTE_CONFIG = /(^|\/)config\/(routes(\/[^/]+)?|routing)\.ya?ml$/;

/** A path may be given once for each locale. */
function pathsOf(route: Annotated | undefined): readonly string[] {
  const path = route?.arg(0, "path");
  return path?.entries.length ? path.entries.map(([, localised]) => localised.path) : (path?.paths ?? [""]);
}

function entriesOf(text: string): { readonly entry: Fields; readonly line: number }[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, logLevel: "silent" });
  if (!isMap(document.contents) || document.errors.length > 0) return [];
  return document.contents.items.flatMap(({ key, value }) =>
    isScalar(key) && isMap(value)
      ? [{ entry: asFields(value.toJSON()), line: lineCounter.linePos(key.range[0]).line }]
      : [],
  );
}

function handlerNamed(routing: Routing, controller: string, from: string): Handler {
  const [type = "", action = "__invoke"] = controller.split("::");
  return (
    methodOf(classNamed(routing, type, from), action)?.handler ?? { name: `${splitQualified(type).name}.${action}` }
  );
}

function addController(router: Router, type: Declaration): void {
  const [base] = type.annotations("Route");
  const baseMethods = base ? methodsIn(base.arg(undefined, "methods")) : [ANY];
  const methods = methodChainsOf(type).map(([method]) => method);
  const mapped = methods.flatMap((method) => method.annotations("Route").map((route) => ({ method, route })));
  for (const { method, route } of mapped) {
    const paths = pathsOf(base).flatMap((prefix) => pathsOf(route).map((path) => prefix + path));
    addRoutes(router, methodsIn(route.arg(undefined, "methods"), baseMethods), paths, method.handler, method);
  }
  const invoked = base && mapped.length === 0 ? methodOf(type, "__invoke") : undefined;
  if (invoked) addRoutes(router, baseMethods, pathsOf(base), invoked.handler, invoked);
}

function finish(routing: Routing): void {
  const types = routing.declarations().filter(({ is, modifiers }) => is === "type" && !modifiers.includes("abstract"));
  const controllers = types.map((type) => ({ type, router: routing.router("application") }));
  for (const { type, router } of controllers) addController(router, type);
  const configs = new Map<string, Router>();

  function configAt(file: string): Router {
    const known = configs.get(file);
    if (known) return known;
    const router = routing.router("application");
    configs.set(file, router);
    for (const { entry, line } of entriesOf(routing.read(file) ?? "")) {
      const [controller = ""] = textsWithin(entry.controller ?? asFields(entry.defaults)._controller);
      const methods = textsWithin(entry.methods).flatMap((each) => each.toUpperCase().split("|"));
      addRoutes(
        router,
        methods.length > 0 ? methods : [ANY],
        textsWithin(entry.path),
        handlerNamed(routing, controller, file),
        { file, line },
      );
      const [resource] = textsWithin(entry.resource);
      if (resource === undefined) continue;
      const target = joinPath(folderOf(file), resource.replace(/\*.*/, ""));
      const isImported = ({ type }: { type: Declaration }): boolean =>
        resource === "routing.controllers" || `${type.file}/`.startsWith(`${target}/`);
      const children = /\.ya?ml$/.test(target)
        ? [configAt(target)]
        : controllers.filter(isImported).map((each) => each.router);
      for (const prefix of entry.prefix ? textsWithin(entry.prefix) : [""])
        for (const child of children) router.mount(prefix, child);
    }
    return router;
  }

  for (const file of routing.paths) if (ROUTE_CONFIG.test(file) && routing.isWanted(file)) configAt(file);
}

export const symfony: Framework = {
  name: "symfony",
  marker: {
    isDeclarative: true,
    words: ["Route", "symfony"],
    pattern: /(?:#\[|@)(?:[\w\\]+\\)?Route\(|"symfony\/framework-bundle"/,
  },
  keepsTrailingSlash: true,
  open: (routing) => ({ finish: () => finish(routing) }),
};
