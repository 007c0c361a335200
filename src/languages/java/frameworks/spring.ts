import { present } from "../../../collections.js";
import type { Annotated, Call, Declaration, Framework, Router, Routing, Term } from "../../../model/framework.js";
import {
  addStatic,
  ANY,
  firstAnnotations,
  hasAnnotation,
  methodChainsOf,
  methodNamed,
  methodsIn,
  nearest,
} from "../../routes.js";
import { contextPathOf, settingsReader, type Settings } from "./settings.js";
import { hasGeneratedBase, isConcrete } from "./shared.js";
import { addResolvers, RESOLVER_ANNOTATIONS } from "./spring-graphql.js";

const VERBS = ["Get", "Post", "Put", "Patch", "Delete"];
const MAPPINGS = ["RequestMapping", "HttpExchange", ...VERBS.flatMap((verb) => [`${verb}Mapping`, `${verb}Exchange`])];
const DATA_CONTROLLERS = ["RepositoryRestController", "BasePathAwareController"];
const CONTROLLERS = ["RestController", "Controller", ...DATA_CONTROLLERS];
/** The calls of a `WebMvcConfigurer` that serve a path with no controller. */
const PAGES = ["addViewController", "addRedirectViewController", "addStatusController", "addResourceHandler"];
const CONFIGURERS = ["addPathPrefix", ...PAGES];
const MARKS = [...MAPPINGS, ...CONTROLLERS, ...RESOLVER_ANNOTATIONS];

/** Kotlin gives several paths as several arguments. */
const pathsOf = (mapping: Annotated | undefined): readonly string[] =>
  mapping ? [mapping.arg(0, "value", "path", "url"), ...mapping.args.slice(1)].flatMap(({ paths }) => paths) : [""];

function methodsOf(mapping: Annotated | undefined, otherwise: readonly string[]): readonly string[] {
  const named = methodNamed(mapping?.name.replace(/Mapping|Exchange/, "") ?? "");
  if (named) return [named];
  return mapping ? methodsIn(mapping.arg(undefined, "method"), otherwise) : otherwise;
}

/** Mappings are inherited, from an interface too. An interface that no controller implements describes a client. */
function addController(router: Router, type: Declaration, settings: Settings, note: string | undefined): void {
  const [base] = firstAnnotations(type.lineage, "RequestMapping", "HttpExchange");
  for (const chain of methodChainsOf(type)) {
    for (const mapping of firstAnnotations(chain, ...MAPPINGS)) {
      const paths = pathsOf(base).flatMap((prefix) =>
        pathsOf(mapping).map((path) => settings.expand(path === "" ? prefix : `${prefix}/${path}`)),
      );
      const methods = methodsOf(mapping, methodsOf(base, [ANY]));
      const [at] = chain;
      for (const path of paths) router.add({ methods, path, handler: at.handler, at, note });
    }
  }
}

function addPages(routing: Routing, call: Call, settings: Settings): void {
  const router = routing.router("application", { prefix: settings.expand(contextPathOf(settings)) });
  const patterns = call.name === "addResourceHandler" ? call.args : [call.arg(0)];
  for (const path of patterns.flatMap(({ paths }) => paths)) addStatic(router, path, call);
}

interface Prefixing {
  readonly file: string;
  readonly call: Call;
}

/** Whether a `HandlerTypePredicate` takes a controller. Undefined for a predicate that is written by hand. */
function takes({ origin }: Term, type: Declaration): boolean | undefined {
  const names = origin?.args.map((each) => each.text ?? each.spelling.replace(/\.(?:class|java)\b/g, "")) ?? [];
  if (origin?.name === "forAnyHandlerType") return true;
  if (origin?.name === "forAnnotation") return type.lineage.some((each) => hasAnnotation(each, ...names));
  if (origin?.name === "forAssignableType") return type.lineage.some(({ name }) => names.includes(name));
  return origin?.name === "forBasePackage"
    ? names.some((name) => `${type.namespace}.`.startsWith(`${name}.`))
    : undefined;
}

/** The first call of `addPathPrefix` whose predicate takes the controller counts. */
function addedPrefixOf(type: Declaration, prefixings: readonly Prefixing[]): { prefix?: string; note?: string } {
  const call = prefixings.find((each) => takes(each.call.arg(1), type) !== false)?.call;
  if (!call) return {};
  const prefix = call.arg(0).path;
  return takes(call.arg(1), type) ? { prefix } : { note: `The prefix ${prefix} may stand before the path.` };
}

/** A class may bear nothing but annotations of the application's own, which are made of Spring's. */
function candidateTypes(routing: Routing): Declaration[] {
  const marked = routing.declarations();
  const composed = marked.filter(({ name, file }) =>
    ["@interface", "annotation class"].some((keyword) => routing.read(file).includes(`${keyword} ${name}`)),
  );
  const bearers = composed
    .flatMap(({ name }) => routing.filesMentioning(name))
    .flatMap((path) => routing.typesIn(path));
  return [...marked, ...bearers].filter((type) => isConcrete(type) && !hasAnnotation(type, "FeignClient"));
}

function addType(routing: Routing, type: Declaration, settings: Settings, prefixings: readonly Prefixing[]): void {
  const base = hasAnnotation(type, ...DATA_CONTROLLERS) && settings.get("spring.data.rest.base-path");
  const { prefix, note } = addedPrefixOf(type, prefixings);
  const parts = present([contextPathOf(settings), base, prefix]);
  const router = routing.router("application", { prefix: settings.expand(parts.join("/")) });
  const isMapped = type.methods.some((method) => hasAnnotation(method, ...MAPPINGS));
  if (isMapped || type.lineage.some((each) => hasAnnotation(each, ...CONTROLLERS)))
    addController(router, type, settings, note);
  if (!isMapped && hasAnnotation(type, ...CONTROLLERS) && hasGeneratedBase(type)) routing.reportHidden(type.file);
  addResolvers(router, type, settings);
}

export const spring: Framework = {
  name: "spring",
  marker: {
    isDeclarative: true,
    words: MARKS,
    pattern: new RegExp(String.raw`@(?:[\w.]+\.)?(?:${MARKS.join("|")})\b`),
  },
  keepsTrailingSlash: true,
  furtherMarker: { words: CONFIGURERS, pattern: new RegExp(String.raw`\.(?:${CONFIGURERS.join("|")})\(`) },
  open(routing) {
    const prefixings: Prefixing[] = [];
    const settingsFor = settingsReader(routing);
    return {
      observe(call) {
        if (PAGES.includes(call.name)) addPages(routing, call, settingsFor(call.at.file));
        if (call.name === "addPathPrefix") prefixings.push({ file: call.at.file, call });
      },
      finish() {
        for (const type of candidateTypes(routing))
          addType(routing, type, settingsFor(type.file), nearest(prefixings, type.file));
      },
    };
  },
};
