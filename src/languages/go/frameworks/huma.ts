import type { Framework, Router } from "../../../model/framework.js";
import { addRoutes, methodNamed, methodsIn } from "../../routes.js";

const MEMBER = /^github\.com\/danielgtaylor\/huma\/v2(\/adapters\/\w+)?\.(\w+)$/;

/** Huma registers operations on an API, which an adapter puts on another framework's router. */
export const huma: Framework = {
  name: "huma",
  marker: { words: ["danielgtaylor"], pattern: /"github\.com\/danielgtaylor\/huma\/v2/ },
  open(routing) {
    const made: Router[] = [];
    const assumed: Router[] = [];
    return {
      call(call) {
        const [, adapter, name = ""] = MEMBER.exec(call.target) ?? [];
        if (adapter && name.startsWith("New")) {
          const host = call.arg(/WithGroup/.test(name) ? 1 : 0).router;
          const api = routing.router(host ? "fragment" : "application");
          host?.mount(/Prefix/.test(name) ? call.arg(1).path : "", api);
          made.push(api);
          return api;
        }
        const api = name === "" ? undefined : call.arg(0).router;
        const [method, given] = [methodNamed(name), call.arg(1)];
        if (!api || name === "NewGroup") return api?.group(given.path);
        if (method) addRoutes(api, [method], given.paths, call.arg(2).handler, call.at);
        if (name === "Register")
          addRoutes(api, methodsIn(given.get("Method")), given.get("Path").paths, call.arg(2).handler, call.at);
        return api;
      },
      assume({ type = "" }) {
        if (MEMBER.exec(type)?.[2] !== "API") return undefined;
        assumed.push(routing.router("part"));
        return assumed.at(-1);
      },
      // Operations often register themselves from `init`, and a program has one API.
      finish() {
        for (const api of made) for (const part of assumed) api.mount("", part);
      },
    };
  },
};
