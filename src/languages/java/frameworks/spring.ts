import type { Annotated, Declaration, Framework, Router } from "../../../model/framework.js";
import { ANY, firstAnnotations, hasAnnotation, methodChainsOf, methodNamed, methodsIn } from "../../routes.js";
import { hasGeneratedBase, isConcrete } from "./shared.js";
import { contextPathOf, settingsReader, type Settings } from "./settings.js";
import { addResolvers, RESOLVER_ANNOTATIONS } from "./spring-graphql.js";

const VERBS = ["Get", "Post", "Put", "Patch", "Delete"];
const MAPPINGS = ["RequestMapping", "HttpExchange", ...VERBS.flatMap((verb) => [`${verb}Mapping`, `${verb}Exchange`])];
const DATA_CONTROLLERS = ["RepositoryRestController", "BasePathAwareController"];
const CONTROLLERS = ["RestController", "Controller", ...DATA_CONTROLLERS];
const MARKS = [...MAPPINGS, ...CONTROLLERS, ...RESOLVER_ANNOTATIONS];

const pathsOf = (mapping: Annotated | undefined): readonly string[] =>
  mapping?.arg(0, "value", "path", "url").paths ?? [""];

function methodsOf(mapping: Annotated | undefined, otherwise: readonly string[]): readonly string[] {
  const named = methodNamed(mapping?.name.replace(/Mapping|Exchange/, "") ?? "");
  return named ? [named] : mapping ? methodsIn(mapping.arg(undefined, "method"), otherwise) : otherwise;
}

/** Mappings are inherited, from an interface too. An interface that no controller implements describes a client. */
function addController(router: Router, type: Declaration, settings: Settings, note: string | undefined): void {
  const [base] = firstAnnotations(type.lineage, "RequestMapping", "HttpExchange");
  for (const chain of methodChainsOf(type)) {
    for (const mapping of firstAnnotations(chain, ...MAPPINGS)) {
      const paths = pathsOf(base).flatMap((prefix) =>
        pathsOf(mapping).map((path) => settings.expand(path === "" ? prefix : `${prefix}/${path}`)),
      );
      const [methods, [at]] = [methodsOf(mapping, methodsOf(base, [ANY])), chain];
      for (const path of paths) router.add({ methods, path, handler: at.handler, at, note });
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
      const [prefixing] = routing.typesMentioning("addPathPrefix");
      const note = prefixing && `A prefix that ${prefixing.name} adds may stand before the path.`;
      const marked = routing.declarations();
      // A class may bear nothing but annotations of the application's own, which are made of Spring's.
      const composed = marked.filter(({ name, file }) =>
        ["@interface", "annotation class"].some((keyword) => routing.read(file)?.includes(`${keyword} ${name}`)),
      );
      for (const type of [...marked, ...composed.flatMap(({ name }) => routing.typesMentioning(name))].filter(
        isConcrete,
      )) {
        if (hasAnnotation(type, "FeignClient")) continue;
        const settings = settingsFor(type.file);
        const isUnderBase = hasAnnotation(type, ...DATA_CONTROLLERS);
        const base = isUnderBase ? settings.get("spring.data.rest.base-path") : undefined;
        const router = routing.router("application", {
          prefix: [contextPathOf(settings), base].filter(Boolean).join("/"),
        });
        const isMapped = type.methods.some((method) => hasAnnotation(method, ...MAPPINGS));
        if (isMapped || type.lineage.some((each) => hasAnnotation(each, ...CONTROLLERS)))
          addController(router, type, settings, note);
        if (!isMapped && hasAnnotation(type, ...CONTROLLERS) && hasGeneratedBase(type)) routing.reportHidden(type.file);
        addResolvers(router, type, settings);
      }
    },
  }),
};
