import { preferring } from "../../../collections.js";
import type { Annotated, Declaration, Framework, Router, Routing } from "../../../model/framework.js";
import { basePattern } from "../../../resolve/heads.js";
import { captures } from "../../../resolve/scans.js";
import { isInScope } from "../../../workspace/paths.js";
import {
  addRoutes,
  ANY,
  firstAnnotations,
  hasAnnotation,
  HTTP_METHODS,
  methodChainsOf,
  nearest,
  projectOf,
} from "../../routes.js";
import { settingsReader } from "./settings.js";
import { hasGeneratedBase, isConcrete } from "./shared.js";

const MANIFESTS = ["pom.xml", "build.gradle", "build.gradle.kts"];
const BASE_SETTINGS = [
  "quarkus.rest.path",
  "quarkus.resteasy.path",
  "quarkus.resteasy-reactive.path",
  "spring.jersey.application-path",
];

const keyOf = ({ file, line }: Declaration): string => `${file}:${line}`;
const pathOf = (declarations: readonly Declaration[]): string | undefined =>
  firstAnnotations(declarations, "Path")[0]?.arg(0, "value").path;

/** An annotation of the application's own names a further method by bearing `@HttpMethod`. */
const verbOf = (annotation: Annotated): string =>
  annotation.name === "HttpMethod" ? (annotation.arg(0, "value").word ?? ANY) : annotation.name;

/** A locator that is declared to return `Object` or a `Class` makes its resource, or names its class. */
function locatedBy(method: Declaration): Declaration | undefined {
  const written = method.returnType.declaration;
  if (written) return written;
  const { result } = method;
  return result.declaration ?? result.origin?.arg(0).declaration;
}

const SERVLETS = ["ServletContainer", "HttpServletDispatcher", "CXFServlet", "setUrlPattern"];
const MAPPED_IN_CODE = /"(\/[\w/.-]+)\/\*"/g;
const MAPPED_IN_XML = /<servlet-mapping>(?:(?!<\/servlet-mapping>)[^])*?<url-pattern>\s*(\/[\w/.-]*?)\/?\*/g;

/** Of several servlets, JAX-RS is taken to be the one named as an API. */
function servletPathIn(text: string, mapping: RegExp): string | undefined {
  if (![...SERVLETS, "ws.rs"].some((name) => text.includes(name))) return undefined;
  const [first, ...others] = preferring(captures(text, mapping).sort(), (path) =>
    /api|rest|service|\bws\b/i.test(path),
  );
  return first === undefined || others.every((path) => path.startsWith(first)) ? first : "{?servlet}";
}

/** The files that start a JAX-RS servlet, each with its path. */
function servletMappings(routing: Routing): { readonly file: string; readonly path: string }[] {
  const descriptors = routing.paths.filter((path) => path.endsWith("WEB-INF/web.xml") && routing.isWanted(path));
  const files = new Set([...descriptors, ...SERVLETS.flatMap((name) => routing.filesMentioning(name))]);
  return [...files].flatMap((file) => {
    const path = servletPathIn(routing.read(file), descriptors.includes(file) ? MAPPED_IN_XML : MAPPED_IN_CODE);
    return path === undefined ? [] : { file, path };
  });
}

/** A method with a path and no HTTP method hands the rest of the URL to the class that it returns. */
function routerOf(routing: Routing, type: Declaration, made: Map<string, Router>): Router {
  const known = made.get(keyOf(type));
  if (known) return known;
  const router = routing.router("fragment");
  made.set(keyOf(type), router);
  for (const chain of methodChainsOf(type)) {
    const [method] = chain;
    const verbs = [...new Set(firstAnnotations(chain, ...HTTP_METHODS, "HttpMethod").map(verbOf))];
    const path = pathOf(chain);
    if (verbs.length > 0) addRoutes(router, verbs, [path ?? ""], method.handler, method);
    if (verbs.length > 0 || path === undefined) continue;
    const located = locatedBy(method);
    if (located) router.mount(path, routerOf(routing, located, made));
    else addRoutes(router, [ANY], [`${path}/{?resource}`], method.handler, method);
  }
  return router;
}

/** The only one of `items`, or else the nearest in the project that holds `path`. */
function governing<Item extends { readonly file: string }>(routing: Routing, items: readonly Item[], path: string) {
  const project = projectOf(routing, path, ...MANIFESTS);
  return nearest(items, path).find(({ file }) => items.length === 1 || isInScope(file, project));
}

/** A class that inherits its annotations need not name the framework. */
function candidateTypes(routing: Routing): Declaration[] {
  const types = routing.declarations().filter(({ is }) => is === "type");
  const heirs = types
    .filter((type) => !isConcrete(type) && hasAnnotation(type, "Path"))
    .flatMap(({ name }) => routing.filesMentioning(name).filter((path) => basePattern(name).test(routing.read(path))))
    .flatMap((path) => routing.typesIn(path));
  return [...new Map([...types, ...heirs].map((type) => [keyOf(type) + type.name, type])).values()];
}

function addResources(routing: Routing): void {
  const types = candidateTypes(routing);
  const settingsFor = settingsReader(routing);
  const applications = types.filter((type) => hasAnnotation(type, "ApplicationPath"));
  const servlets = servletMappings(routing);
  const made = new Map<string, Router>();
  for (const type of types.filter(isConcrete)) {
    const { file } = type;
    const path = pathOf(type.lineage);
    if (path === undefined && hasGeneratedBase(type) && routing.read(file).includes(".ws.rs."))
      routing.reportHidden(file);
    if (path === undefined) continue;
    const settings = settingsFor(file);
    const base =
      governing(routing, applications, file)?.annotations("ApplicationPath")[0]?.arg(0, "value").path ??
      settings.get(...BASE_SETTINGS) ??
      governing(routing, servlets, file)?.path;
    const prefix = [settings.get("quarkus.http.root-path", "server.servlet.context-path"), base].join("/");
    routing.router("application", { prefix }).mount(path, routerOf(routing, type, made));
  }
}

export const jaxRs: Framework = {
  name: "jax-rs",
  marker: { isDeclarative: true, words: ["rs"], pattern: /^import (?:javax|jakarta)\.ws\.rs\./m },
  open: (routing) => ({ finish: () => addResources(routing) }),
};
