import { memoised } from "../../../memoise.js";
import type { Call, Framework, Router, Term } from "../../../model/framework.js";
import { addRoutes, ANY, blockOf, methodNamed, RunningBlock } from "../../routes.js";

const VERBS = ["get", "post", "put", "patch", "delete"];
const PATH_START = /^(?:[/*(^\\]|\{\?|$)/;

/** A regular expression of several lines is an extended one, in which spaces and comments do not count. */
const compacted = (path: string): string => (path.includes("\n") ? path.replace(/\s#.*|\s/g, "") : path);

/** `route :get, :post, "/a", "/b"` */
function addSeveral(router: Router, call: Call): void {
  const words = call.args.flatMap(({ paths }) => paths);
  const methods = words.flatMap((word) => methodNamed(word) ?? []);
  const paths = words.filter((word) => word.startsWith("/"));
  addRoutes(router, methods, paths, blockOf(call).handler, call.at);
}

export const sinatra: Framework = {
  name: "sinatra",
  marker: { words: ["sinatra"], pattern: /\brequire[ (]["']sinatra|\bSinatra::(?:Base|Application)\b/ },
  furtherMarker: {
    words: [...VERBS, "map", "URLMap"],
    pattern: new RegExp(
      String.raw`^[ \t]*(?:\w+\.)?(?:${VERBS.join("|")}|map)[ (]+(?:["']|%r.)\/.*(?:\bdo\b|\{)|\bURLMap\b`,
      "m",
    ),
  },
  keepsTrailingSlash: true,
  concatenates: true,
  open(routing) {
    const applicationIn = memoised(() => routing.router("application"));
    const running = new RunningBlock<Router>();
    const mount = (outer: Router, prefix: string, app: Term): void => {
      const declared = app.declaration ?? app.origin?.callee.declaration;
      if (declared) outer.mount(prefix, applicationIn(declared.file));
    };
    return {
      observe(call) {
        const [prefix, isMap] = [call.arg(undefined, "at"), call.name === "URLMap"];
        if (call.name === "mount" && prefix.isGiven) mount(routing.router("application"), prefix.path, call.arg(0));
        for (const path of isMap ? call.labels : [])
          mount(routing.router("application"), path, call.arg(undefined, path));
      },
      call(call) {
        const { name, at } = call;
        const [first, block] = [call.arg(0), blockOf(call)];
        const method = /^(?:un)?link$/.test(name) ? name.toUpperCase() : methodNamed(name);
        if (name === "run" && running.scope) mount(running.scope, "", first);
        if (!block.isGiven) return undefined;
        const router = running.scope ?? applicationIn(at.file);
        if (name === "route") return void addSeveral(router, call);
        const isGroup = name === "namespace" || name === "map";
        const paths = method || isGroup ? first.paths.map(compacted) : [];
        if (paths.length === 0 || !paths.every((path) => PATH_START.test(path))) return undefined;
        if (method && method !== ANY) addRoutes(router, [method], paths, block.handler, at);
        if (isGroup && first.text !== undefined) running.run(router.group(first.path), block);
        return router;
      },
    };
  },
};
