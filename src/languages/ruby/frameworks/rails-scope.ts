// What the blocks around a Rails route, and its options, have set.
import type { Call, Router, Term } from "../../../model/framework.js";
import { joinPath } from "../../../workspace/paths.js";

type Level = "collection" | "member" | "new" | "nested";

export const isLevel = (name: string): name is Level => /^(?:collection|member|new|nested)$/.test(name);

/** What the blocks around a route have set. */
export interface Scope {
  readonly router: Router;
  /** The folder of the application or engine. */
  readonly home: string;
  readonly path: string;
  /** The path without the resources around it, from which a shallow resource's members start. */
  readonly shallowPath: string;
  readonly isShallow?: boolean;
  readonly module: string;
  readonly controller?: string;
  /** The paths of the nearest resource. */
  readonly resource?: Readonly<Record<Level, string>>;
  /** Set inside `member`, `collection` and `new`. */
  readonly isAtLevel?: boolean;
  /** Calls such as `scope` and `with_options`, the nearest first, whose options hold here too. */
  readonly outer: readonly Call[];
}

/** Options are written in the call, or are a hash that ends its arguments. */
export function ownOption(call: Call, name: string): Term {
  const [written, last] = [call.arg(undefined, name), call.arg(-1)];
  if (written.isGiven) return written;
  if (last.origin?.name === "merge") return ownOption(last.origin, name);
  return last.entries.length > 0 ? last.get(name) : written;
}

export const optionOf = (call: Call, scope: Scope, name: string): Term =>
  [call, ...scope.outer].map((each) => ownOption(each, name)).find(({ isGiven }) => isGiven) ?? ownOption(call, name);

export const ownText = (call: Call, name: string): string | undefined =>
  ownOption(call, name).isGiven ? ownOption(call, name).path : undefined;

/** The names or paths that a call starts with. What follows them and is no text holds options. */
export const namesIn = ({ args }: Call): string[] =>
  args
    .filter((each, at) => each.entries.length === 0 && (at === 0 || each.text !== undefined))
    .flatMap(({ paths }) => paths);

/** The scope inside the block of a call such as `namespace` or `member`. */
export function scopeWithin(call: Call, scope: Scope): Scope {
  const { name } = call;
  const { resource } = scope;
  if (resource && isLevel(name)) return { ...scope, path: resource[name], isAtLevel: name !== "nested" };
  if (name === "controller") return { ...scope, controller: call.arg(0).path };
  if (name === "shallow") return { ...scope, isShallow: true };
  if (!/^(?:namespace|scope|with_options|defaults)$/.test(name) && !call.labels.includes("path")) return scope;
  const written = namesIn(call).join("/");
  const path = ownText(call, "path") ?? written;
  const module = ownText(call, "module") ?? (name === "namespace" ? written : "");
  return {
    ...scope,
    path: `${scope.path}/${path}`,
    shallowPath: `${scope.shallowPath}/${ownText(call, "shallow_path") ?? path}`,
    isShallow: scope.isShallow || ownText(call, "shallow") === "true",
    module: joinPath(module.startsWith("/") ? "" : scope.module, module),
    controller: ownText(call, "controller") ?? scope.controller,
    outer: [call, ...scope.outer],
  };
}
