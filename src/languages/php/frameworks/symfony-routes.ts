// A Symfony route as an attribute or a YAML entry declares it, before any import gives it a prefix.
import type { Annotated, Declaration, Handler, Place, Route, Routing, Term } from "../../../model/framework.js";
import { asFields, isFields, textsWithin, type Fields } from "../../../text/values.js";
import { ANY, methodChainsOf, methodOf, methodsIn } from "../../routes.js";
import { splitQualified } from "../import-syntax.js";
import { classNamed } from "./shared.js";

/** A path may be given once for each locale. One that is given for all has the locale `""`. */
type Localised = readonly (readonly [locale: string, path: string])[];

export function localised(path: Term | undefined): Localised {
  const byLocale = path?.entries.map(([locale, each]) => [locale, each.path] as const) ?? [];
  return byLocale.length > 0 ? byLocale : (path?.paths ?? [""]).map((each) => ["", each]);
}

const pathsOf = (route: Annotated | undefined): Localised => localised(route?.arg(0, "path"));

export const writtenPaths = (value: unknown): Localised =>
  isFields(value)
    ? Object.entries(value).map(([locale, path]) => [locale, String(path)])
    : textsWithin(value).map((path) => ["", path]);

export const prefixed = (prefixes: Localised, paths: Localised): Localised =>
  prefixes.flatMap(([outer, prefix]) =>
    paths.flatMap(([inner, path]) =>
      outer && inner && outer !== inner ? [] : [[outer || inner, prefix + path] as const],
    ),
  );

export interface Declared extends Omit<Route, "path"> {
  readonly paths: Localised;
}

export function handlerNamed(routing: Routing, controller: string, from: string): Handler {
  const [type = "", action = "__invoke"] = controller.split("::");
  return (
    methodOf(classNamed(routing, type, from), action)?.handler ?? { name: `${splitQualified(type).name}.${action}` }
  );
}

export function routeOfEntry(routing: Routing, entry: Fields, at: Place): Declared {
  const [controller = ""] = textsWithin(entry.controller ?? asFields(entry.defaults)._controller);
  const methods = textsWithin(entry.methods).flatMap((each) => each.toUpperCase().split("|"));
  const handler = handlerNamed(routing, controller, at.file);
  return { methods: methods.length > 0 ? methods : [ANY], paths: writtenPaths(entry.path), handler, at };
}

export function routesOf(type: Declaration): Declared[] {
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
