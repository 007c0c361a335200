import { isMap, isScalar, LineCounter, parseDocument, type YAMLMap } from "yaml";
import type { Declaration, Framework, Routing } from "../../../model/framework.js";
import { asFields, textsWithin, type Fields } from "../../../text/values.js";
import { fileNameOf, folderOf, isInScope, joinPath } from "../../../workspace/paths.js";
import { projectOf } from "../../routes.js";
import { configuring, type Imported } from "./symfony-configurator.js";
import { prefixed, routeOfEntry, routesOf, writtenPaths, type Declared } from "./symfony-routes.js";

const YAML = /\.ya?ml$/;
const PARAMETER_FILE = /(^|\/)config\/(services|parameters|config)\.ya?ml$/;
const PARAMETER = /%([\w.]+|env\([\w:]+\))%/g;
const PARAMETER_SETTING = /^[ \t]+(\S+): *["']?([\w/|.-]+)["']?$/gm;
const ROUTE_CONFIG = /(^|\/)config\/(routes(\/[^/]+)?|routing)\.ya?ml$/;

function entriesOf(routing: Routing, file: string): { readonly entry: Fields; readonly line: number }[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(routing.read(file), { lineCounter, logLevel: "silent" });
  // Symfony's own parser takes more than YAML allows, so the entries around an error are still read.
  if (document.errors.length > 0) routing.reportUnread(file);
  if (!isMap(document.contents)) return [];
  const entriesIn = (map: YAMLMap): ReturnType<typeof entriesOf> =>
    map.items.flatMap(({ key, value }) => {
      if (!isScalar(key) || !isMap(value)) return [];
      if (String(key.value).startsWith("when@")) return entriesIn(value);
      return [{ entry: asFields(value.toJSON()), line: lineCounter.linePos(key.range?.[0] ?? 0).line }];
    });
  return entriesIn(document.contents);
}

const PROJECT_FOLDER = /^(?:%kernel\.project_dir%|\{\?[^}]*project_?dir[^}]*\})\//i;
/** A name in braces is a glob, by which a file that is missing is no error. */
const OPTIONAL_PART = /\{([\w-]+)\}/g;
const LOADERS = /^(?:attribute|annotation|directory|glob|php|ya?ml|xml|rest)$/;
/** Their routes are the framework's own aids to development. */
const TOOL_BUNDLES = /^(?:Framework|WebProfiler|Twig)Bundle$/;

/** A resource lies in the project's folder, beside its importer, or in a bundle, as `@ShopBundle/config/routes.yaml` does. */
function resourcePath(routing: Routing, resource: string, importer: string): string | undefined {
  if (resource.startsWith("/"))
    return joinPath(projectOf(routing, importer, "composer.json"), resource.replace(/^\/|\*.*/g, ""));
  const [, bundle, path = ""] = /^(?:@(\w+))?([^*]*)/.exec(resource) ?? [];
  if (bundle === undefined) return joinPath(folderOf(importer), path);
  const home = routing.filesMentioning(bundle).find((file) => fileNameOf(file) === `${bundle}.php`);
  if (home === undefined) {
    if (!TOOL_BUNDLES.test(bundle)) routing.reportHidden(importer);
    return undefined;
  }
  // A bundle's root is the folder of its class, or the one above `src`.
  const beside = joinPath(folderOf(home), path);
  return routing.paths.some((file) => isInScope(file, beside)) ? beside : joinPath(folderOf(home), "..", path);
}

/** The YAML files that an import names: one, those that match a glob, or all of a folder. `target` is its path up to any glob. */
function yamlFilesOf(
  routing: Routing,
  { resource, type }: Fields,
  target: string,
  importer: string,
): readonly string[] {
  if (YAML.test(target)) return [target];
  const glob = /\/?\*.*/.exec(textsWithin(resource).join())?.[0] ?? (type === "directory" ? "/**" : undefined);
  return glob
    ? routing.paths.filter((path) => YAML.test(path)).filter(routing.globMatcher(target + glob, importer))
    : [];
}

/** The parameters of the container that a YAML file sets to a plain text. The first setting of a name counts. */
function parametersOf(routing: Routing): Map<string, string | undefined> {
  const files = routing.paths.filter((file) => PARAMETER_FILE.test(file) && routing.isWanted(file));
  const settings = files.flatMap((file) => [...routing.read(file).matchAll(PARAMETER_SETTING)]);
  return new Map(settings.reverse().map(([, name = "", value]) => [name, value]));
}

/** Configuration gives routes, and imports those of other files and of controllers, perhaps with a prefix. */
function addAll(routing: Routing, imports: readonly Imported[]): void {
  const types = routing.declarations().filter(({ is, modifiers }) => is === "type" && !modifiers.includes("abstract"));
  const imported = new Set<string | Declaration>();

  function routesIn(file: string, importers: readonly string[]): Declared[] {
    const written = file.endsWith(".php") ? imports.filter((each) => each.file === file) : entriesOf(routing, file);
    return (importers.includes(file) ? [] : written).flatMap(({ entry, line }) => {
      const resource = textsWithin(entry.resource)[0]?.replace(PROJECT_FOLDER, "/").replace(OPTIONAL_PART, "$1");
      if (resource === undefined) return routeOfEntry(routing, entry, { file, line });
      // A loader of the application's or a library's own makes routes of its resource.
      if (!textsWithin(entry.type).every((type) => LOADERS.test(type))) routing.reportHidden(file);
      const target = resourcePath(routing, resource, file);
      if (target === undefined) return [];
      const controllers = types.filter((type) => resource === "routing.controllers" || isInScope(type.file, target));
      const files = yamlFilesOf(routing, entry, target, file);
      if (!files.every((each) => routing.has(each))) routing.reportHidden(file);
      for (const each of [target, ...files, ...controllers]) imported.add(each);
      const routes = [
        ...files.flatMap((each) => routesIn(each, [...importers, file])),
        ...controllers.flatMap(routesOf),
      ];
      return routes.map((route) => ({ ...route, paths: prefixed(writtenPaths(entry.prefix ?? ""), route.paths) }));
    });
  }

  const configs = routing.paths.filter((file) => ROUTE_CONFIG.test(file) && routing.isWanted(file));
  const configured = [...new Set([...configs, ...imports.map(({ file }) => file)])].map((file) => ({
    file,
    routes: routesIn(file, []),
  }));
  const router = routing.router("application");
  const served = [
    ...configured.flatMap(({ file, routes }) => (imported.has(file) ? [] : routes)),
    ...types.filter((type) => !imported.has(type)).flatMap(routesOf),
  ];
  const parameters = parametersOf(routing);
  const valueOf = (_: string, name: string): string => parameters.get(name) ?? `{?${name}}`;
  for (const { paths, ...route } of served)
    for (const [, path] of paths) router.add({ ...route, path: path.replace(PARAMETER, valueOf) });
}

export const symfony: Framework = {
  name: "symfony",
  handlerFiles: /Controller|Action/,
  marker: {
    isDeclarative: true,
    words: ["Route", "symfony"],
    pattern: /(?:#\[|@)(?:[\w\\]+\\)?Route\(|"symfony\/framework-bundle"/,
  },
  keepsTrailingSlash: true,
  furtherMarker: { words: ["RoutingConfigurator"], pattern: /\bRoutingConfigurator \$/ },
  open(routing) {
    const imports: Imported[] = [];
    return {
      assume: ({ type = "" }) =>
        type.endsWith("RoutingConfigurator")
          ? routing.router("application", { respond: configuring(routing, imports) })
          : undefined,
      finish: () => addAll(routing, imports),
    };
  },
};
