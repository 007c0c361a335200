import type { Annotated, Call, Declaration, Marker, Router, Routing } from "../../../model/framework.js";
import { joinPath } from "../../../workspace/paths.js";
import { ANY, HTTP_METHODS, isOpaqueValue, methodNamed, projectOf } from "../../routes.js";

const ATTRIBUTES = ["route", ...HTTP_METHODS.map((method) => method.toLowerCase())];

/** For a file that has the framework's names from a prelude or from `#[macro_use]`. */
export const routeMarker = (calls: readonly string[]): Marker => ({
  words: [...ATTRIBUTES, ...calls, "routes"],
  pattern: new RegExp(String.raw`#\[(?:\w+::)?(?:${ATTRIBUTES.join("|")})\(|\broutes!|\.(?:${calls.join("|")})\(`),
});

/** Frameworks share names such as `#[get]`, so the crate's manifest says whose they are. */
export function usesCrate(routing: Routing, path: string, crate: RegExp): boolean {
  const manifest = routing.read(joinPath(projectOf(routing, path, "Cargo.toml"), "Cargo.toml"));
  const text = routing.read(path);
  return crate.test(text) || (crate.test(manifest) && !/\buse (actix_web|rocket|axum)\b/.test(text));
}

function methodsOf(attribute: Annotated): string[] {
  if (attribute.name !== "route") return [attribute.name.toUpperCase()];
  const listed = [
    ...attribute.all("method").flatMap(({ word }) => word ?? []),
    ...attribute.args.flatMap(({ word }) => methodNamed(word ?? "") ?? []),
  ];
  return listed.length > 0 ? listed : [ANY];
}

/** Functions with a route in an attribute, each as a router that can be mounted. */
export class AttributedHandlers {
  private readonly routers = new Map<string, Router>();

  constructor(
    private readonly routing: Routing,
    private readonly crate: RegExp,
  ) {}

  /** Mounts each router, or function with such an attribute, in the call's last argument. */
  mount(parent: Router, prefix: string, call: Call): void {
    for (const item of call.arg(-1).items) {
      const child = item.router ?? (item.declaration && this.routerOf(item.declaration));
      if (child) parent.mount(prefix, child);
      else if (isOpaqueValue(item)) parent.missMount(call.at);
    }
  }

  /** Lists the functions that nothing was seen to mount. */
  addUnmounted(): void {
    for (const declaration of this.routing.declarations()) {
      if (declaration.annotations(...ATTRIBUTES).length > 0 && usesCrate(this.routing, declaration.file, this.crate))
        this.routerOf(declaration);
    }
  }

  private routerOf(declaration: Declaration): Router {
    const key = `${declaration.file}:${declaration.line}`;
    const known = this.routers.get(key);
    if (known) return known;
    const router = this.routing.router("part", {
      prefix: declaration
        .annotationsAround("scope")
        .map((scope) => scope.arg(0).path)
        .join("/"),
    });
    this.routers.set(key, router);
    this.routing.permanently(() => {
      for (const attribute of declaration.annotations(...ATTRIBUTES)) {
        const path = attribute.arg(0, "uri", "path").path.replace(/(?<!\{)\?.*/, "");
        router.add({ methods: methodsOf(attribute), path, handler: declaration.handler, at: declaration });
      }
    });
    return router;
  }
}
