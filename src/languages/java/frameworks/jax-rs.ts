import type { Declaration, Framework, Router } from "../../../model/framework.js";
import { isInScope } from "../../../workspace/paths.js";
import {
  addRoutes,
  firstAnnotations,
  hasAnnotation,
  HTTP_METHODS,
  methodChainsOf,
  nearest,
  projectOf,
} from "../../routes.js";
import { hasGeneratedBase, isConcrete } from "./shared.js";
import { settingsReader } from "./settings.js";

const MANIFESTS = ["pom.xml", "build.gradle", "build.gradle.kts"];
const keyOf = ({ file, line }: Declaration): string => `${file}:${line}`;
const pathOf = (declarations: readonly Declaration[]): string | undefined =>
  firstAnnotations(declarations, "Path")[0]?.arg(0, "value").path;

export const jaxRs: Framework = {
  name: "jax-rs",
  marker: { isDeclarative: true, words: ["rs"], pattern: /^import (?:javax|jakarta)\.ws\.rs\./m },
  furtherMarker: {
    isDeclarative: true,
    words: ["implements"],
    pattern: /\bimplements\s[\w\s,.<>]*(?:Resource|Api|API|Endpoint|Service)\b/,
  },
  open: (routing) => ({
    finish() {
      const types = routing.declarations().filter(({ is }) => is === "type");
      const settingsFor = settingsReader(routing);
      const applications = types.filter((type) => hasAnnotation(type, "ApplicationPath"));
      const resources = new Map<string, Router>();

      /** A method with a path and no HTTP method hands the rest of the URL to the class that it returns. */
      function routerOf(type: Declaration): Router {
        const known = resources.get(keyOf(type));
        if (known) return known;
        const router = routing.router("fragment");
        resources.set(keyOf(type), router);
        for (const chain of methodChainsOf(type)) {
          const [method] = chain;
          const verbs = firstAnnotations(chain, ...HTTP_METHODS).map(({ name }) => name);
          const path = pathOf(chain);
          const located = verbs.length === 0 && path !== undefined ? method.returnType.declaration : undefined;
          if (verbs.length > 0) addRoutes(router, verbs, [path ?? ""], method.handler, method);
          else if (located) router.mount(path ?? "", routerOf(located));
        }
        return router;
      }

      for (const type of types.filter(isConcrete)) {
        const path = pathOf(type.lineage);
        if (path === undefined && hasGeneratedBase(type) && routing.read(type.file)?.includes(".ws.rs."))
          routing.reportHidden(type.file);
        if (path === undefined) continue;
        const project = projectOf(routing, type.file, ...MANIFESTS);
        const [application] = nearest(applications, type.file).filter(
          ({ file }) => applications.length === 1 || isInScope(file, project),
        );
        const settings = settingsFor(type.file);
        const base =
          application?.annotations("ApplicationPath")[0]?.arg(0, "value").path ??
          settings.get(
            "quarkus.rest.path",
            "quarkus.resteasy.path",
            "quarkus.resteasy-reactive.path",
            "spring.jersey.application-path",
          );
        const prefix = [settings.get("quarkus.http.root-path", "server.servlet.context-path"), base].join("/");
        routing.router("application", { prefix }).mount(path, routerOf(type));
      }
    },
  }),
};
