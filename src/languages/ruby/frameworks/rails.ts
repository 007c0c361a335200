import pluralize from "pluralize";
import { memoised } from "../../../memoise.js";
import type { Call, Framework, FrameworkReader, Handler, Reply, Routing, Term } from "../../../model/framework.js";
import { joinPath } from "../../../workspace/paths.js";
import { ANY, blockOf, methodNamed, methodOf, methodsIn, RunningBlock } from "../../routes.js";
import { isLevel, namesIn, optionOf, ownOption, ownText, scopeWithin, type Scope } from "./rails-scope.js";

const DRAW = /([\w:]+?)(?:\.application)?\.routes\.(?:draw|append|prepend)\b/;
const ACTIONS = [
  { action: "index", methods: ["GET"], on: "collection" },
  { action: "create", methods: ["POST"], on: "collection" },
  { action: "new", methods: ["GET"], on: "new" },
  { action: "edit", methods: ["GET"], on: "member" },
  { action: "show", methods: ["GET"], on: "member" },
  { action: "update", methods: ["PATCH", "PUT"], on: "member" },
  { action: "destroy", methods: ["DELETE"], on: "member" },
] as const;
/** In a resource's blocks, these symbols add nothing to the path. */
const CANONICAL = /^(?:index|create|new|show|update|destroy)$/;
/** The blocks of these calls make URLs, and declare no routes. */
const NOT_ROUTES = /^(?:direct|resolve|redirect)$/;
const API_ONLY = /^[ \t]*config\.api_only = true/m;
const GEM_ROUTES = /^(?:devise_for|use_doorkeeper|mount_\w+)$/;

/** A slash before an optional part belongs to that part. The format is shown only where a request must give it. */
const tidied = (path: string, format: Term): string =>
  path.replace(/\/+(\(+)\/?/g, "$1/").replace(/\/*$/, format.text === "true" ? ".:format" : "");

const underscored = (name: string): string =>
  name
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, "_")
    .replaceAll("::", "/")
    .toLowerCase();

/** The nearest `only` or `except` holds. An application that is only an API has no forms. */
function servedActions(call: Call, scope: Scope, isApi: boolean) {
  const [only, except] =
    [call, ...scope.outer]
      .map((each) => [ownOption(each, "only"), ownOption(each, "except")])
      .find((limits) => limits.some(({ isGiven }) => isGiven)) ?? [];
  const isUsual = (action: string): boolean =>
    action === "index" ? call.name === "resources" : !(isApi && (action === "new" || action === "edit"));
  return ACTIONS.filter(
    ({ action }) => (only?.isGiven ? only.paths.includes(action) : isUsual(action)) && !except?.paths.includes(action),
  );
}

/** A gem has a method for its routes, or is given the mapper, as in `ActiveAdmin.routes(self)`. */
const isGems = ({ name, args }: Call): boolean => GEM_ROUTES.test(name) || (name === "routes" && args.length > 0);

/** A constant's methods, such as `Rails.root`, declare no routes, though a block that one is given may. */
const isRubysOwn = (call: Call): boolean =>
  /^(?:proc|lambda|call|merge)$/.test(call.name) ||
  (/^[:A-Z]/.test(call.receiver.spelling) && !blockOf(call).isGiven && !isGems(call)) ||
  call.receiver.isList ||
  call.receiver.entries.length > 0 ||
  call.receiver.text !== undefined;

class RailsReader implements FrameworkReader {
  private readonly running = new RunningBlock<Scope>();
  private readonly concerns = new Map<string, Term>();
  /** By the engine's constant. The application's name is `Rails`. */
  private readonly routeSets = memoised((name) =>
    this.routing.router(name.endsWith("Engine") ? "part" : "application"),
  );
  private readonly engines = new Set<string>();
  /** A mounted application's file runs in the midst of the routes that name it. */
  private readonly isSinatras = memoised((path) => /< *Sinatra::/.test(this.routing.read(path)));

  constructor(private readonly routing: Routing) {
    const draws = routing.seeds.flatMap((path) => [...routing.read(path).matchAll(new RegExp(DRAW, "g"))]);
    for (const [, owner = ""] of draws) this.engines.add(owner);
  }

  call(call: Call): Reply {
    const { name, at } = call;
    const { scope } = this.running;
    if (/^(?:draw|append|prepend)$/.test(name) && blockOf(call).isGiven) {
      const owner = DRAW.exec(this.lineOf(call))?.[1]?.replace(/^::/, "") ?? "Rails";
      const home = at.file.replace(/(?:^|\/)(?:config|lib)\/.*/, "");
      const module = owner.endsWith("::Engine") ? underscored(owner.replace(/::Engine$/, "")) : "";
      this.running.run(
        { router: this.routeSets(owner), home, path: "", shallowPath: "", module, outer: [] },
        blockOf(call),
      );
    } else if (!scope || isRubysOwn(call) || this.isSinatras(at.file) || !this.respond(call, scope)) return undefined;
    return scope?.router;
  }

  private lineOf({ at }: Call): string {
    return this.routing.read(at.file).split("\n")[at.line - 1] ?? "";
  }

  /** False for a call that is no part of the routing language, whose result stays unknown. */
  private respond(call: Call, scope: Scope): boolean {
    const { name, args } = call;
    const block = blockOf(call);
    if (name === "resources" || name === "resource")
      for (const each of namesIn(call)) this.addResource(call, scope, each);
    else if (name === "root") this.addRoot(call, scope);
    else if (name === "match" || name === "query" || (methodNamed(name) ?? ANY) !== ANY) this.addMatches(call, scope);
    else if (name === "mount") this.mount(call, scope);
    else if (name === "draw") this.draw(call, scope);
    else if (name === "concern") this.concerns.set(call.arg(0).path, block);
    else if (name === "concerns") this.addConcerns(call, args, { ...scope, outer: [call, ...scope.outer] });
    else if (name === "instance_eval" && !block.isGiven) scope.router.missMount(call.at);
    else if (isGems(call)) this.routing.reportHidden(call.at.file);
    else if (name === "extend") call.arg(0).get("extended").call(call.receiver);
    else if (block.isGiven && !NOT_ROUTES.test(name)) this.running.run(scopeWithin(call, scope), block);
    else return false;
    return true;
  }

  private addResource(call: Call, outer: Scope, name: string): void {
    const isPlural = call.name === "resources";
    const option = (key: string): Term => optionOf(call, outer, key);
    const isShallow = ownText(call, "shallow") === undefined ? outer.isShallow : ownText(call, "shallow") === "true";
    const own = ownText(call, "path") ?? name;
    const collection = `${outer.path}/${own}`;
    const base = isShallow && isPlural && outer.resource ? `${outer.shallowPath}/${own}` : collection;
    const key = option("param").text ?? "id";
    const pathName = (action: string): string => option("path_names").get(action).text ?? action;
    const member = isPlural ? `${base}/:${key}` : collection;
    const nested = isPlural ? `${base}/:${pluralize.singular(name)}_${key}` : collection;
    const resource = { collection, member, nested, new: `${collection}/${pathName("new")}` };
    const scope: Scope = {
      ...outer,
      path: nested,
      isShallow,
      isAtLevel: false,
      module: joinPath(outer.module, ownText(call, "module") ?? ""),
      controller: ownText(call, "controller") ?? (isPlural ? name : pluralize.plural(name)),
      resource,
    };
    const isApi = API_ONLY.test(this.routing.read(joinPath(outer.home, "config/application.rb")));
    for (const { action, methods, on } of servedActions(call, outer, isApi)) {
      const path = tidied(action === "edit" ? `${member}/${pathName(action)}` : resource[on], option("format"));
      scope.router.add({ methods, path, handler: this.handlerOf(scope, `#${action}`), at: call.at });
    }
    this.addConcerns(call, [ownOption(call, "concerns")], scope);
    if (blockOf(call).isGiven) this.running.run(scope, blockOf(call));
  }

  private draw(call: Call, { home, router }: Scope): void {
    const file = joinPath(home, "config/routes", `${call.arg(0).path}.rb`);
    if (this.routing.has(file)) this.routing.run(file);
    else router.missMount(call.at);
  }

  /** A concern may be an object in place of a block, which is not followed. */
  private addConcerns({ at }: Call, names: readonly Term[], scope: Scope): void {
    for (const { path: name } of names.flatMap(({ items }) => items)) {
      const block = this.concerns.get(name);
      if (block?.isGiven) this.running.run(scope, block);
      else scope.router.missMount(at);
    }
  }

  private addRoot(call: Call, scope: Scope): void {
    const methods = methodsIn(ownOption(call, "via"), ["GET"]);
    this.addRoute(call, { ...scope, resource: undefined }, methods, "/", call.arg(0, "to"));
  }

  /** A path may be the key of a pair, as in `get "a" => "pages#a"`. */
  private addMatches(call: Call, scope: Scope): void {
    const written = call.name === "match" ? methodsIn(optionOf(call, scope, "via")) : [call.name.toUpperCase()];
    const methods = written.map((each) => (each === "ALL" ? ANY : each));
    const [key = ""] = call.labels;
    const paths = call.args.length > 0 ? namesIn(call) : [key];
    const target = call.args.length > 0 && !key.includes("#{") ? optionOf(call, scope, "to") : call.arg(undefined, key);
    for (const path of paths) this.addRoute(call, scope, methods, path, target);
  }

  private addRoute(call: Call, scope: Scope, methods: readonly string[], written: string, target: Term): void {
    const on = ownText(call, "on") ?? "";
    const base = isLevel(on) && scope.resource ? scope.resource[on] : scope.path;
    const isCanonical =
      (on !== "" || scope.isAtLevel) && CANONICAL.test(written) && this.lineOf(call).includes(` :${written}`);
    const own = ownText(call, "path") ?? (isCanonical ? "" : written);
    const path = tidied(`${base}/${own}`, optionOf(call, scope, "format"));
    scope.router.add({ methods, path, handler: this.targetOf(call, scope, written, target), at: call.at });
  }

  /** A target is `controller#action` or a Rack application. With none, the options or the path name the action. */
  private targetOf(call: Call, scope: Scope, path: string, target: Term): Handler {
    if (target.isGiven && target.text === undefined)
      return { ...target.handler, name: target.handler.name.replace(/^self\./, "") };
    const words = path.replace(/^\/|\(.*/g, "").replaceAll("-", "_");
    const controller = ownText(call, "controller") ?? scope.controller;
    const action =
      optionOf(call, scope, "action").text ?? (controller === undefined ? words.replace(/.*\//, "") : words);
    const to = target.text ?? `${controller ?? words.replace(/\/[^/]*$/, "")}#${action}`;
    return this.handlerOf(scope, to.includes("#") ? to : `#${to}`);
  }

  private mount(call: Call, scope: Scope): void {
    const [key = ""] = call.labels;
    const name = (call.args.length > 0 ? call.arg(0).spelling.replaceAll(".", "::") : key).replace(/^:+/, "");
    const path = `${scope.path}/${call.arg(undefined, call.args.length > 0 ? "at" : key).path}`;
    const engine = [...this.engines].find((each) => each.endsWith("Engine") && each.replace(/^::/, "") === name);
    if (engine) scope.router.mount(path, this.routeSets(name));
    else scope.router.add({ methods: [ANY], path, handler: { name }, at: call.at });
  }

  /** `to` is `controller#action`, or `#action` for the scope's controller. */
  private handlerOf({ home, module, controller = "" }: Scope, to: string): Handler {
    const [written = "", action = ""] = to.split("#");
    const own = written || controller;
    const path = joinPath(own.startsWith("/") ? "" : module, own);
    const name = `${path.replace(/.*\//, "").replace(/(?:^|_)(\w)/g, (_, first: string) => first.toUpperCase())}Controller`;
    const types = this.routing.typesIn(joinPath(home, "app/controllers", `${path}_controller.rb`));
    const type = types.find((each) => each.name.toLowerCase() === name.toLowerCase());
    return methodOf(type, action)?.handler ?? { name: `${name}.${action}` };
  }
}

export const rails: Framework = {
  name: "rails",
  marker: { words: ["routes"], pattern: /\.routes\.(?:draw|append|prepend)\s*(?:do\b|\{)/ },
  handlerFiles: /_controller\.rb$/,
  open: (routing) => new RailsReader(routing),
};
