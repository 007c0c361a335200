import { memoised } from "../../../memoise.js";
import type { Call, Framework, Router } from "../../../model/framework.js";
import { addRoutes, ANY, blockOf, methodNamed, RunningBlock } from "../../routes.js";

const VERBS = ["get", "post", "put", "patch", "delete"];
const PATH_START = /^(?:\/|\*|\{\?|$)/;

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
    words: [...VERBS, "map"],
    pattern: new RegExp(String.raw`^[ \t]*(?:\w+\.)?(?:${VERBS.join("|")}|map)[ (]+(?:["']|%r.)\/.*(?:\bdo\b|\{)`, "m"),
  },
  keepsTrailingSlash: true,
  concatenates: true,
  open(routing) {
    const applicationIn = memoised(() => routing.router("application"));
    const running = new RunningBlock<Router>();
    return {
      call(call) {
        const { name, at } = call;
        const [first, block] = [call.arg(0), blockOf(call)];
        const method = /^(?:un)?link$/.test(name) ? name.toUpperCase() : methodNamed(name);
        if (name === "run" && running.scope) {
          const application = first.declaration ?? first.origin?.callee.declaration;
          if (application) running.scope.mount("", applicationIn(application.file));
        }
        if (!block.isGiven) return undefined;
        const router = running.scope ?? applicationIn(at.file);
        if (name === "route") return void addSeveral(router, call);
        const isGroup = name === "namespace" || name === "map";
        if (!(method || isGroup) || !first.paths.every((path) => PATH_START.test(path))) return undefined;
        if (method && method !== ANY) addRoutes(router, [method], first.paths, block.handler, at);
        if (isGroup && first.text !== undefined) running.run(router.group(first.path), block);
        return router;
      },
    };
  },
};
