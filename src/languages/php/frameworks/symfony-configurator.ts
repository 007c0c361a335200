// Symfony's routes in a PHP file, which calls a `RoutingConfigurator`.
import type { Place, Responder, Route, Routing } from "../../../model/framework.js";
import type { Fields } from "../../../text/values.js";
import { addRoutes, ANY, methodOf, methodsIn } from "../../routes.js";
import { handlerNamed, localised } from "./symfony-routes.js";

/** An import of a PHP file of routes, in the form that it has in YAML. */
export interface Imported extends Place {
  entry: Fields;
}

/** What the calls of a PHP file of routes have set so far. */
interface Configured {
  readonly routes?: readonly Route[];
  readonly imported?: Imported;
}

export function configuring(
  routing: Routing,
  imports: Imported[],
  { routes = [], imported }: Configured = {},
): Responder {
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
