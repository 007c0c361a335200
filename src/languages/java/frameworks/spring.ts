import type { Annotated, Declaration, Framework, Router } from "../../../model/framework.js";
import {
  addRoutes,
  ANY,
  firstAnnotations,
  hasAnnotation,
  methodChainsOf,
  methodNamed,
  methodsIn,
} from "../../routes.js";
import { hasGeneratedBase, isConcrete } from "./shared.js";
import { settingsReader, type Settings } from "./settings.js";
import { addResolvers, RESOLVER_ANNOTATIONS } from "./spring-graphql.js";

const VERBS = ["Get", "Post", "Put", "Patch", "Delete"];
const MAPPINGS = ["RequestMapping", "HttpExchange", ...VERBS.flatMap((verb) => [`${verb}Mapping`, `${verb}Exchange`])];
const CONTROLLERS = ["RestController", "Controller", "RepositoryRestController", "BasePathAwareController"];
const MARKS = [...MAPPINGS, ...CONTROLLERS, ...RESOLVER_ANNOTATIONS];

const pathsOf = (mapping: Annotated | undefined): readonly string[] =>
  mapping?.arg(0, "value", "path", "url").paths ?? [""];

function methodsOf(mapping: Annotated | undefined, otherwise: readonly string[]): readonly string[] {
  const named = methodNamed(mapping?.name.replace(/Mapping|Exchange/, "") ?? "");
  return named ? [named] : mapping ? methodsIn(mapping.arg(undefined, "method"), otherwise) : otherwise;
}

/** Mappings are inherited, from an interface too. An interface that no controller implements describes a client. */
function addController(router: Router, type: Declaration, settings: Settings): void {
  const [base] = firstAnnotations(type.lineage, "RequestMapping", "HttpExchange");
  for (const chain of methodChainsOf(type)) {
    for (const mapping of firstAnnotations(chain, ...MAPPINGS)) {
      const paths = pathsOf(base).flatMap((prefix) =>
        pathsOf(mapping).map((path) => settings.expand(path === "" ? prefix : `${prefix}/${path}`)),
      );
      addRoutes(router, methodsOf(mapping, methodsOf(base, [ANY])), paths, chain[0].handler, chain[0]);
    }
  }
}

export const spring: Framework = {
  name: "spring",
  marker: {
    isDeclarative: true,
    words: MARKS,
    pattern: new RegExp(String.raw`@(?:[\w.]+\.)?(?:${MARKS.join("|")})\b`),
  },
  keepsTrailingSlash: true,
  open: (routing) => ({
    finish() {
      const settingsFor = settingsReader(routing);
      for (const type of routing.declarations().filter(isConcrete)) {
        const settings = settingsFor(type.file);
        const context =
          settings.get("server.servlet.context-path", "server.context-path", "spring.webflux.base-path") ?? "";
        const router = routing.router("application", {
          prefix: [context, settings.get("spring.mvc.servlet.path")].filter(Boolean).join("/"),
        });
        // A class may be made a controller by an annotation of the application's own.
        const isMapped = type.methods.some((method) => hasAnnotation(method, ...MAPPINGS));
        if (isMapped || type.lineage.some((each) => hasAnnotation(each, ...CONTROLLERS)))
          addController(router, type, settings);
        if (!isMapped && hasAnnotation(type, ...CONTROLLERS) && hasGeneratedBase(type)) routing.reportHidden(type.file);
        addResolvers(router, type, settings);
      }
    },
  }),
};
