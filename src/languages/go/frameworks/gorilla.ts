import { derived } from "../../../memoise.js";
import { PLACEHOLDER, type Responder, type Route, type Router } from "../../../model/framework.js";
import { addRoutes, ANY, methodsIn } from "../../routes.js";
import { routerWithin, stripsForUntold } from "./handlers.js";
import { routerLibrary } from "./shared.js";

/** A route that has a name may be given its handler later, through any router of its tree. */
const namedRoutes = derived<Router, Map<string, Router>>(() => new Map());

/** A route is put together by a chain of calls, in any order. */
function routeBuilder(parent: Router, inherited: readonly string[], path = ""): Responder {
  let isPrefix = false;
  let methods = inherited;
  let routes: Route[] = [];
  return (call, chain) => {
    const { name } = call;
    if (/^(Path|PathPrefix|Handle|HandleFunc)$/.test(name))
      [path, isPrefix] = [path + call.arg(0).path, name === "PathPrefix"];
    if (name === "Name") namedRoutes(parent.root).set(call.arg(0).path, chain);
    if (name === "Subrouter") return parent.group(path, responder(methods));
    if (name === "Methods") methods = call.args.flatMap((each) => methodsIn(each));
    if (/^Handler?(Func)?$/.test(name)) {
      const inner = routerWithin(call.arg(-1));
      if (!inner && stripsForUntold(call.arg(-1))) parent.missMount(call.at);
      // An inner router sees the whole path, less what is stripped from it.
      if (inner) parent.root.mount(inner.stripped, inner.router);
      else routes = addRoutes(parent, methods, [isPrefix ? `${path}/*` : path], call.arg(-1).handler, call.at);
    }
    for (const route of routes) route.methods = methods;
    return chain;
  };
}

/** A subrouter's routes are limited to the methods of the route that it was made from. */
const responder =
  (methods: readonly string[]): Responder =>
  (call, router) => {
    if (/^(Use|StrictSlash|SkipClean|UseEncodedPath)$/.test(call.name)) return router;
    if (/^Get(Route)?$/.test(call.name)) {
      const name = call.arg(0).path;
      const unknown = `/${name.startsWith(PLACEHOLDER) ? name : `${PLACEHOLDER}${name}}`}`;
      return namedRoutes(router.root).get(name) ?? router.group("", routeBuilder(router, methods, unknown));
    }
    const build = routeBuilder(router, methods);
    return build(call, router.group("", build));
  };

export const gorilla = routerLibrary({
  name: "gorilla",
  word: "mux",
  // It has several forks.
  importPath: String.raw`github\.com/[\w-]+/mux`,
  constructors: ["NewRouter"],
  applicationTypes: [],
  partTypes: ["Router"],
  mountsItsOwn: true,
  respond: responder([ANY]),
});
