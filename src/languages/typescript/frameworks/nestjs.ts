import type {
  Annotated,
  Call,
  Declaration,
  Framework,
  Responder,
  Router,
  Routing,
  Term,
} from "../../../model/framework.js";
import { addRoutes, ANY, anyMethodNamed, firstAnnotations, methodChainsOf, methodsIn, nearest } from "../../routes.js";

const MAPPINGS =
  "Get Post Put Patch Delete Head Options All Sse Search Propfind Proppatch Mkcol Copy Move Lock Unlock RequestMapping".split(
    " ",
  );
const RESOLVERS = ["Query", "Mutation", "Subscription", "ResolveField"];

/** What an application's start-up code sets for all its controllers. */
interface Settings {
  readonly file: string;
  prefix?: string;
  excluded?: readonly Term[];
  versioning?: Term;
}

const keyOf = ({ file, name }: Declaration): string => `${file} ${name}`;
const bare = (path: string): string => path.split("/").filter(Boolean).join("/");

/** An exclusion from the global prefix is a path pattern, perhaps with a method. */
function excludes(exclusion: Term, method: string, path: string): boolean {
  const pattern = bare(exclusion.text ?? exclusion.get("path").path).replace(/\{?\*\w*\}?|\(\.\*\)|:\w+|\W/g, (part) =>
    part.includes("*") ? ".*" : part.startsWith(":") ? "[^/]+" : `\\${part}`,
  );
  const methods = methodsIn(exclusion.get("method"));
  return (methods.includes(ANY) || methods.includes(method)) && new RegExp(`^${pattern}$`).test(bare(path));
}

const configuring =
  (settings: Settings): Responder =>
  (call, application) => {
    if (call.name === "setGlobalPrefix")
      Object.assign(settings, { prefix: call.arg(0).path, excluded: call.arg(1).get("exclude").items });
    if (call.name === "then") return call.arg(0).call(application);
    if (call.name === "enableVersioning") settings.versioning = call.arg(0);
    return /^(use|enable|set)/.test(call.name) ? application : undefined;
  };

/** The prefixes that `RouterModule.register` gives to the controllers of each module. */
function readModuleRoutes(routes: Term, above: string, prefixes: Map<string, string>): void {
  for (const route of routes.items) {
    const prefix = route.declaration ? above : `${above}/${route.get("path").path}`;
    const [module] = (route.declaration ?? route.get("module").declaration)?.annotations("Module") ?? [];
    for (const { declaration } of module?.arg(0).get("controllers").items ?? [])
      if (declaration) prefixes.set(keyOf(declaration), prefix);
    if (!route.declaration && route.get("children").isList) readModuleRoutes(route.get("children"), prefix, prefixes);
  }
}

function versionPrefixes(versioning: Term | undefined, ...written: (Term | undefined)[]): string[] {
  if (!versioning || (versioning.get("type").word ?? "URI") !== "URI") return [""];
  const versions = [...written, versioning.get("defaultVersion")].find((version) => version?.isGiven)?.items ?? [];
  const prefix = (versioning.get("prefix").text ?? "v").replace(/^false$/, "");
  return versions.length === 0
    ? [""]
    : versions.map((version) => (version.word === "VERSION_NEUTRAL" ? "" : prefix + version.path));
}

/** A mapping is named for its method, but for `@RequestMapping({ method, path })`. */
function readMapping(mapping: Annotated): { readonly verb: string; readonly paths: readonly string[] } {
  const [given, isGeneric] = [mapping.arg(0), mapping.name === "RequestMapping"];
  const verb = anyMethodNamed(isGeneric ? (given.get("method").word ?? "") : mapping.name) ?? "GET";
  return { verb, paths: (isGeneric ? given.get("path") : given).paths };
}

const globalPrefixOf = ({ prefix = "", excluded = [] }: Partial<Settings>, method: string, path: string): string =>
  excluded.some((each) => excludes(each, method, path)) ? "" : prefix;

function addController(router: Router, type: Declaration, settings: Partial<Settings> = {}, modulePrefix = ""): void {
  const options = type.annotations("Controller")[0]?.arg(0);
  if (!options) return;
  const isObject = options.entries.length > 0;
  const [bases, version] = isObject ? [options.get("path"), options.get("version")] : [options];
  // A class's own route is matched before one that it inherits.
  const fileByRoute = new Map<string, string>();
  for (const chain of methodChainsOf(type)) {
    const [method] = chain;
    const versions = versionPrefixes(settings.versioning, firstAnnotations(chain, "Version")[0]?.arg(0), version);
    for (const { verb, paths } of method.annotations(...MAPPINGS).map(readMapping)) {
      const full = bases.paths
        .flatMap((base) => paths.map((path) => `${modulePrefix}/${base}/${path}`))
        .flatMap((path) => versions.map((each) => `${globalPrefixOf(settings, verb, path)}/${each}/${path}`));
      const key = `${verb} ${full.map(bare).join()}`;
      if ((fileByRoute.get(key) ?? method.file) !== method.file) continue;
      fileByRoute.set(key, method.file);
      addRoutes(router, [verb], full, method.handler, method);
    }
  }
}

function addResolver(router: Router, type: Declaration, path: string): void {
  const resolved = type.annotations("Resolver")[0]?.arg(0);
  if (!resolved) return;
  const owner = (): string =>
    resolved.text ?? (resolved.declaration?.is === "function" ? resolved.call() : resolved).handler.name;
  for (const method of type.lineage.flatMap((each) => each.methods)) {
    for (const { name, args } of method.annotations(...RESOLVERS)) {
      const field = args.flatMap((each) => each.text ?? each.get("name").text ?? [])[0] ?? method.name;
      const isField = name === "ResolveField";
      router.add({
        kind: "graphql",
        methods: [isField ? "FIELD" : name.toUpperCase()],
        path,
        field: `${isField ? owner() : name}.${field}`,
        handler: method.handler,
        at: method,
      });
    }
  }
}

function open(routing: Routing) {
  const applications: Settings[] = [];
  const modulePrefixes = new Map<string, string>();
  let graphqlOptions: Term | undefined;
  return {
    call(call: Call): Router | undefined {
      if (/\.GraphQLModule\.forRoot(Async)?$/.test(call.target))
        graphqlOptions = call.name === "forRoot" ? call.arg(0) : call.arg(0).get("useFactory").call();
      if (/\.RouterModule\.(register|forRoutes)$/.test(call.target)) readModuleRoutes(call.arg(0), "", modulePrefixes);
      if (call.target !== "@nestjs/core.NestFactory.create") return undefined;
      const settings = { file: call.at.file };
      applications.push(settings);
      return routing.router("fragment", { respond: configuring(settings) });
    },
    finish() {
      const router = routing.router("application");
      const types = (): Declaration[] => routing.declarations().filter(({ is }) => is === "type");
      // Reading a module's lists makes the calls in them, which may declare further types.
      for (const module of types().flatMap((type) => type.annotations("Module")))
        for (const list of ["imports", "controllers"]) void module.arg(0).get(list).items;
      for (const type of types()) {
        const settings = nearest(applications, type.file).find(({ prefix, versioning }) => prefix ?? versioning);
        addController(router, type, settings, modulePrefixes.get(keyOf(type)));
        const prefix = graphqlOptions?.get("useGlobalPrefix").text === "true" ? settings?.prefix : "";
        addResolver(router, type, `${prefix ?? ""}/${graphqlOptions?.get("path").text ?? "graphql"}`);
      }
    },
  };
}

export const nestjs: Framework = {
  name: "nestjs",
  marker: {
    words: ["Controller", "Resolver", "nestjs"],
    pattern:
      /@(?:\w+\.)?(?:Controller|Resolver)\(|@Module\([^]*\bcontrollers: *\[[^\]]*\w\(|@nestjs\/common[^]*@(?:\w+\.)?(?:Get|Post|Put|Patch|Delete)\(/,
    isDeclarative: true,
  },
  furtherMarker: {
    words: ["NestFactory", "RouterModule", "GraphQLModule"],
    pattern: /NestFactory\.create\b|RouterModule\.(?:register|forRoutes)\(|GraphQLModule\.forRoot/,
  },
  open,
};
