// React Router's `<Route>` elements. The model keeps no attributes of markup, so their tags are scanned.
import { groupBy } from "../../../collections.js";
import { memoised } from "../../../memoise.js";
import type { Router, Routing, Term } from "../../../model/framework.js";
import { countNewlines } from "../../../text/lines.js";
import { projectOf } from "../../routes.js";

const TOKEN = /<Route\b|<\/Route>|[{}]|\/?>/g;
/** The tags that open before it are its guards. */
const PAGE =
  /\b(?:element=\{\s*\(?\s*(?:<[\w.]+(?:[^<>{}/]|\{[^{}]*\}|\/(?!>)){0,300}>\s*(?=<[A-Z])){0,9}<|[cC]omponent=\{)([\w.]+)/;
const LOADER = /\b(?:loader|lazy)=\{(?:\(\) => import\(["'](?:.*\/)?)?([\w.]+)/;
const DECLARATION = /^(?:export )?(?:default )?(?:function|const|class) (\w+)/gm;
const LAZY_IMPORT = /\bconst (\w+) = (?:(?!\bconst )[^;"'<]){0,200}?\bimport\(\s*["']([^"']+)/g;

interface Tag {
  readonly at: number;
  readonly attributes: string;
  readonly hasChildren: boolean;
}

/** Each opening tag, and undefined for a closing one. A tag ends at the first `>` outside its braces. */
function* tagsIn(text: string): Generator<Tag | undefined> {
  let [start, depth] = [-1, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (start === -1) {
      if (token === "<Route") [start, depth] = [index, 0];
      else if (token === "</Route>") yield undefined;
    } else if (token === "{" || token === "}") depth += token === "{" ? 1 : -1;
    else if (depth === 0) {
      yield { at: start, attributes: text.slice(start, index), hasChildren: token === ">" };
      start = -1;
    }
  }
}

/** The routes that one component of a file renders. */
interface Component {
  readonly file: string;
  readonly name: string | undefined;
  readonly router: Router;
  /** Each page whose path ends in `*`, and so may have routes of its own below that path. */
  readonly hosts: { readonly prefix: string; readonly page: string }[];
  /** It has a path from the root, or its file starts a router, so it may be the application's own list. */
  mayBeRoot: boolean;
}

/** What a dotted name means in a file. */
function termNamed(routing: Routing, file: string, written: string): Term {
  const [name = "", ...members] = written.split(".");
  return members.reduce((term, member) => term.get(member), routing.global(name, file));
}

/** The modules that a file imports lazily, by the variable that holds each. */
const lazyImportsIn = (text: string): Map<string, string> =>
  new Map(Array.from(text.matchAll(LAZY_IMPORT), ([, name = "", specifier = ""]) => [name, specifier]));

function componentsIn(routing: Routing, file: string): Component[] {
  const text = routing.read(file);
  const prefix = /<BrowserRouter\s[^<>]*\bbasename="([^"]*)"/.exec(text)?.[1] ?? "";
  const mayBeRoot = /<(?:Browser|Hash|Memory)?Router\b/.test(text);
  const components: Component[] = [];
  const constantIn = (name: string): string => (name && termNamed(routing, file, name).text) || `{?${name}}`;
  const open: string[] = [];
  let [line, counted] = [1, 0];
  for (const tag of tagsIn(text)) {
    if (!tag) {
      open.pop();
      continue;
    }
    const { at, attributes, hasChildren } = tag;
    const owner = [...text.slice(counted, at).matchAll(DECLARATION)].at(-1)?.[1];
    if (owner !== undefined || components.length === 0)
      components.push({ file, name: owner, router: routing.router("application", { prefix }), hosts: [], mayBeRoot });
    const component = components.at(-1)!;
    const { router, hosts } = component;
    const [written, literal, expression = ""] =
      /\bpath=(?:\{?["']([^"']*)["']|\{([\w.]*(?=\})|))/.exec(attributes) ?? [];
    const own = written === undefined ? "" : (literal ?? constantIn(expression));
    const path = own.startsWith("/") ? own : `${open.at(-1) ?? ""}/${own}`;
    component.mayBeRoot ||= own.startsWith("/");
    const base = path.replace(/\/?\*$/, "");
    const name = (PAGE.exec(attributes) ?? LOADER.exec(attributes))?.[1];
    const action = /\baction=\{([\w.]+)/.exec(attributes)?.[1];
    [line, counted] = [line + countNewlines(text, counted, at), at];
    if (name && base !== path) hosts.push({ prefix: base, page: name });
    // One with children is their layout.
    if (hasChildren) open.push(base);
    else if (name && (written ?? /\sindex\b/.test(attributes)))
      router.add({ kind: "route", methods: ["GET"], path, handler: { name }, at: { file, line } });
    if (action) router.add({ kind: "route", methods: ["POST"], path, handler: { name: action }, at: { file, line } });
  }
  return components;
}

export function addRouteElements(routing: Routing): void {
  const components = routing.seeds.flatMap((file) => componentsIn(routing, file));
  const byFile = groupBy(components, ({ file }) => file);
  const lazyImportsOf = memoised((file) => lazyImportsIn(routing.read(file)));
  const nesting = new Set<string>();
  for (const { file, router, hosts } of components.length > 1 ? components : [])
    for (const { prefix, page } of hosts) {
      const specifier = lazyImportsOf(file).get(page);
      const module = specifier === undefined ? undefined : routing.module(specifier, file);
      const term = module?.get(module.exports(page) ? page : "default") ?? termNamed(routing, file, page);
      const { name, file: home = file } = term.handler;
      const near = byFile.get(home) ?? [];
      // A page of another file may leave its routes to a component beside it.
      const own = near.filter((each) => each.name === name);
      for (const child of own.length > 0 || home === file ? own : near) {
        router.mount(prefix, child.router, true);
        if (prefix !== "") nesting.add(projectOf(routing, file, "package.json"));
      }
    }
  // Where routes are nested so, those that no page was seen to render may lack a prefix.
  for (const { file, router, mayBeRoot } of nesting.size > 0 ? components : [])
    if (!mayBeRoot && nesting.has(projectOf(routing, file, "package.json"))) router.role = "part";
}
