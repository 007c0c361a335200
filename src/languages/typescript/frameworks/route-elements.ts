// React Router's `<Route>` elements. The model keeps no attributes of markup, so their tags are scanned.
import type { Router } from "../../../model/framework.js";
import { countNewlines } from "../../../text/lines.js";

const TOKEN = /<Route\b|<\/Route>|[{}]|\/?>/g;
/** The tags that open before it are its guards. */
const PAGE =
  /\b(?:element=\{\s*\(?\s*(?:<[\w.]+(?:[^<>{}/]|\{[^{}]*\}|\/(?!>)){0,300}>\s*(?=<[A-Z])){0,9}<|[cC]omponent=\{)([\w.]+)/;
const LOADER = /\b(?:loader|lazy)=\{(?:\(\) => import\(["'](?:.*\/)?)?([\w.]+)/;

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

export function addRouteElements(router: Router, file: string, text: string): void {
  router.prefix = /<BrowserRouter\s[^<>]*\bbasename="([^"]*)"/.exec(text)?.[1] ?? "";
  const open: string[] = [];
  let [line, counted] = [1, 0];
  for (const tag of tagsIn(text)) {
    if (!tag) {
      open.pop();
      continue;
    }
    const { at, attributes, hasChildren } = tag;
    const [written, literal, expression = ""] = /\bpath=(?:\{?["']([^"']*)["']|\{([\w.]*))/.exec(attributes) ?? [];
    const own = written === undefined ? "" : (literal ?? `{?${expression}}`);
    const path = own.startsWith("/") ? own : `${open.at(-1) ?? ""}/${own}`;
    const name = (PAGE.exec(attributes) ?? LOADER.exec(attributes))?.[1];
    const action = /\baction=\{([\w.]+)/.exec(attributes)?.[1];
    [line, counted] = [line + countNewlines(text, counted, at), at];
    // One with children is their layout.
    if (hasChildren) open.push(path);
    else if (name && (written ?? /\sindex\b/.test(attributes)))
      router.add({ kind: "route", methods: ["GET"], path, handler: { name }, at: { file, line } });
    if (action) router.add({ kind: "route", methods: ["POST"], path, handler: { name: action }, at: { file, line } });
  }
}
