import type {
  Call,
  Framework,
  FrameworkReader,
  Handler,
  Reply,
  Route,
  Router,
  Routing,
  Term,
  Variable,
} from "../../../model/framework.js";
import { folderOf, joinPath } from "../../../workspace/paths.js";
import { addRoutes, ANY, isOpaqueValue, methodNamed, methodsIn, projectOf } from "../../routes.js";
import { SCRIPT } from "../names.js";
import { controllerMethod, handlerOf, type ControllerScope } from "./laravel-actions.js";
import { resourceRoutes, type Resource } from "./laravel-resources.js";

const FACADE = /^(?:Illuminate\.Support\.Facades\.)?Route\.\w+$/;
/** These calls of the facade ask about a request or bind a parameter, and start no group. */
const NOT_ATTRIBUTES = /^(current|has|is|get|input|bind|model|pattern)/;

/** What the groups around a route have set. */
interface Group extends ControllerScope {
  readonly router: Router;
}

const textsIn = (args: readonly Term[]): string[] => args.flatMap(({ items }) => items.map(({ path }) => path));

/** A path that starts with a slash is from the repository's root. */
const routeFileOf = ({ text }: Term, from: string): string | undefined =>
  text === undefined ? undefined : joinPath(text.startsWith("/") ? "" : folderOf(from), text);

class LaravelReader implements FrameworkReader {
  /** The facade adds to whichever group's callback is running. */
  private current: Group | undefined;
  private readonly loading = new Set<string>();

  constructor(private readonly routing: Routing) {}

  call(call: Call): Reply {
    const { target, name, at } = call;
    if (FACADE.test(target)) return this.respond(call, this.groupAt(at.file));
    if (/(?:^|\.)Volt\.route$/.test(target))
      return this.chainOn(
        addRoutes(this.groupAt(at.file).router, ["GET"], call.arg(0).paths, { name: call.arg(1).path }, at),
      );
    if (target === "base_path" || target === "app_path")
      return `/${this.projectOf(at.file)}/${target === "app_path" ? "app/" : ""}${call.arg(0).path}`;
    if (target === "module_path") return `/${projectOf(this.routing, at.file, "module.json")}/${call.arg(1).path}`;
    if (target === "glob")
      return this.routing.seeds
        .filter(this.routing.globMatcher(joinPath(call.arg(0).path), at.file))
        .map((path) => `/${path}`);
    if (target === "require" || name === "loadRoutesFrom")
      return void this.load(call.arg(0), this.current ?? this.root(), at.file);
    if (target === "config") return this.configured(call);
    if (/(?:^|\.)Auth\.routes$/.test(target)) this.routing.reportHidden(at.file);
    if (name === "withRouting") this.addApplication(call);
    return undefined;
  }

  assume({ type = "", name, file }: Variable): Router | undefined {
    return name === "$router" || /^Illuminate\.(Contracts\.)?Routing\.(Router|Registrar)$/.test(type)
      ? this.facade(() => this.groupAt(file))
      : undefined;
  }

  /** `withRouting` names the application's route files. */
  private addApplication(call: Call): void {
    const { at } = call;
    const health = call.arg(undefined, "health");
    if (health.isGiven) addRoutes(this.root().router, ["GET"], health.paths, { name: "health" }, at);
    const api = this.within(this.root(), "prefix", call.arg(undefined, "apiPrefix").text ?? "api");
    for (const file of call.arg(undefined, "api").items) this.load(file, api, at.file);
    for (const key of ["web", "using", "then"])
      for (const file of call.arg(undefined, key).items) this.load(file, this.root(), at.file);
  }

  /** `config("app.prefix")` is a key of the array that `config/app.php` returns. */
  private configured({ args: [key], at }: Call): string | undefined {
    const [name, ...keys] = key?.text?.split(".") ?? [];
    // A package reads the settings of the application that holds it.
    const path = joinPath(projectOf(this.routing, at.file, `config/${name}.php`), `config/${name}.php`);
    if (!/prefix|path|ur[il]|route/i.test(keys.join()) || !this.routing.has(path)) return undefined;
    return keys.reduce((array, each) => array.get(each), this.routing.file(path).get(SCRIPT).call()).text;
  }

  private projectOf(path: string): string {
    return projectOf(this.routing, path, "composer.json");
  }

  private root(prefix = ""): Group {
    return { router: this.routing.router("application", { prefix }), namespace: "" };
  }

  /** Where nothing is seen to load a route file, the framework's defaults are taken. */
  private groupAt(file: string): Group {
    if (this.current) return this.current;
    if (/(^|\/)routes\/api\.php$/.test(file)) return this.root("api");
    return /(^|\/)routes\/(?!web\.php$)/i.test(file)
      ? { router: this.routing.router("part"), namespace: "" }
      : this.root();
  }

  private facade(group: () => Group): Router {
    return this.routing.router("fragment", { respond: (call) => this.respond(call, group()) });
  }

  private within(group: Group, attribute: string, value: Term | string): Group {
    const path = (): string => (typeof value === "string" ? value : value.path);
    if (attribute === "prefix") return { ...group, router: group.router.group(path()) };
    if (attribute === "namespace")
      return { ...group, namespace: path().startsWith("\\") ? path() : `${group.namespace}\\${path()}` };
    return attribute === "controller" && typeof value !== "string" ? { ...group, controller: value } : group;
  }

  /** Runs a closure, or the route file at a path, inside a group. */
  private load(routes: Term, group: Group, from: string): void {
    const path = routeFileOf(routes, from);
    if (path !== undefined && (!this.routing.seeds.includes(path) || this.loading.has(path))) return;
    const outer = this.current;
    this.current = group;
    if (path !== undefined) this.loading.add(path);
    (path === undefined ? routes : this.routing.file(path).get(SCRIPT)).call(this.facade(() => this.current ?? group));
    this.loading.delete(path ?? "");
    this.current = outer;
  }

  private respond(call: Call, group: Group): Reply {
    const { name } = call;
    const method = methodNamed(name);
    const add = (methods: readonly string[], paths: readonly string[], handler: Handler): Reply =>
      this.chainOn(addRoutes(group.router, methods, paths, handler, call.at));
    const actionAt = (position: number): Handler =>
      handlerOf(this.routing, call.arg(position, "action"), group, call.at.file);
    if (name === "fallback") return add(["GET"], ["{fallbackPlaceholder}"], actionAt(0));
    if (method) return add([method], call.arg(0, "uri").paths, actionAt(1));
    if (name === "match") return add(methodsIn(call.arg(0, "methods")), call.arg(1, "uri").paths, actionAt(2));
    if (/^(view|inertia|livewire|redirect|permanentRedirect)$/.test(name))
      return add([/edirect/.test(name) ? ANY : "GET"], call.arg(0).paths, { name: `Route::${name}` });
    if (/^(api)?(resource|singleton)$/i.test(name))
      return this.addResource(call, group, call.arg(0).path, call.arg(1), call.arg(2));
    if (/^(api|softDeletable)?(resources|singletons)$/i.test(name))
      return call
        .arg(0)
        .entries.map(([path, controller]) => this.addResource(call, group, path, controller, call.arg(1)));
    if (name === "group") return void this.addGroup(call, group);
    const inner = this.within(group, name, call.arg(0));
    return NOT_ATTRIBUTES.test(name) ? undefined : this.facade(() => inner);
  }

  private addGroup(call: Call, group: Group): void {
    const attributes = call.args.length > 1 ? call.arg(0).entries : [];
    const inner = attributes.reduce((outer, [attribute, value]) => this.within(outer, attribute, value), group);
    for (const routes of call.arg(-1).items) {
      const path = routeFileOf(routes, call.at.file);
      if (isOpaqueValue(routes) && !(path && this.routing.has(path))) inner.router.missMount(call.at);
      this.load(routes, inner, call.at.file);
    }
  }

  /** What a declared route gives, on which `prefix` may still be called. */
  private chainOn(routes: readonly Route[]): Router {
    return this.routing.router("fragment", {
      respond(next, chained) {
        if (next.name === "prefix") for (const route of routes) route.path = `${next.arg(0).path}/${route.path}`;
        return chained;
      },
    });
  }

  /** Options may follow in a chain of calls, each of which replaces the routes so far. */
  private addResource(call: Call, group: Group, name: string, controller: Term, options: Term): Router {
    const resource: Resource = { name, isApi: call.name.startsWith("api"), isSingleton: /singleton/i.test(call.name) };
    let routes: Route[] = [];
    const apply = (option: string, args: readonly Term[]): void => {
      if (option === "only" || option === "except") resource[option] = textsIn(args);
      if (option === "shallow") resource.isShallow = true;
      if (option === "creatable" || option === "destroyable") resource.singleton = option;
      if (option === "parameter")
        resource.parameters = new Map(resource.parameters).set(args[0]?.path ?? "", args[1]?.path ?? "");
      if (option === "parameters")
        resource.parameters = new Map(args[0]?.entries.map(([key, value]) => [key, value.path]));
      for (const route of routes) route.methods = [];
      routes = resourceRoutes(resource).map(({ action, methods, path }) => {
        const handler = controllerMethod(this.routing, controller, action, group, call.at.file);
        return group.router.add({ methods, path, at: call.at, handler });
      });
    };
    apply("", []);
    for (const [option, value] of options.entries) apply(option, [value]);
    return this.routing.router("fragment", {
      respond(next, chained) {
        apply(next.name, next.args);
        return chained;
      },
    });
  }
}

export const laravel: Framework = {
  name: "laravel",
  handlerFiles: /Controller|Action|Http\//,
  marker: {
    words: ["Route", "router", "withRouting", "loadRoutesFrom"],
    pattern:
      /(?:\bRoute::|\$router->)(?:get|post|put|patch|delete|options|any|match|group|prefix|middleware|name|namespace|domain|controller|view|redirect|\w*[rR]esources?|\w*[sS]ingleton)\(|->(?:withRouting|loadRoutesFrom)\(|Facades\\Route as /,
  },
  furtherMarker: {
    words: ["require", "include", "require_once"],
    pattern: /^[ \t]*(?:require|include)(?:_once)?\b.*(?:__DIR__|routes)/m,
  },
  open: (routing) => new LaravelReader(routing),
};
