// The routes that REST framework's routers make of view sets.
import type { Call, Declaration, Responder, Router, Routing, Term } from "../../../model/framework.js";
import { ANY, HTTP_METHODS, methodOf, methodsIn } from "../../routes.js";
import { plainPath } from "./django-patterns.js";
import { ACTIONS, handlerFor, isAllowed, type Action } from "./django-views.js";

/** A row of a router's table. Its URL has the slots `{prefix}`, `{lookup}` and `{trailing_slash}`. */
interface Row {
  readonly url: string;
  readonly method: string;
  readonly action: string;
}

interface RoutedAction extends Action {
  readonly url: string;
}

const urlOf = (isDetail: boolean, ending = ""): string =>
  `{prefix}${isDetail ? "/{lookup}" : ""}${ending}{trailing_slash}`;

/** A subclass adds to the mapping of the list, which is row 0 of the usual table, or of the detail, which is row 2. */
const UPDATE = /\broutes\[([02])\]\.mapping\.update\(([^()]*)\)/g;
const PAIR = /(\w+)["']?\s*[:=]\s*["'](\w+)/g;

function addedRows(routing: Routing, router: Declaration | undefined): Row[] {
  const files = new Set(router?.lineage.map(({ file }) => file));
  return [...files]
    .flatMap((file) => [...routing.read(file).matchAll(UPDATE)])
    .flatMap(([, row, pairs = ""]) =>
      Array.from(pairs.matchAll(PAIR), ([, method = "", action = ""]) => ({ url: urlOf(row === "2"), method, action })),
    );
}

/** The rows that a subclass writes out in `routes`, or else the usual ones. */
function tableOf(routing: Routing, router: Term): Row[] {
  const own = router
    .get("routes")
    .elements.flatMap(({ origin }) =>
      origin?.name === "Route"
        ? origin
            .arg(1, "mapping")
            .entries.map(([method, { path }]) => ({ url: origin.arg(0, "url").path, method, action: path }))
        : [],
    );
  const usual = ACTIONS.map(({ isDetail, method, action }) => ({ url: urlOf(isDetail), method, action }));
  return [...(own.length > 0 ? own : usual), ...addedRows(routing, router.declaration)];
}

function hasAction(type: Declaration, action: string): boolean {
  const word = ACTIONS.find((each) => each.action === action)?.word;
  const isInherited = (base: string): boolean =>
    base === `${word}ModelMixin` ||
    (base.endsWith("APIView") && base.includes(`${word}`)) ||
    (base.endsWith("ModelViewSet") && (!base.includes("ReadOnly") || word === "List" || word === "Retrieve"));
  return methodOf(type, action) !== undefined || (word !== undefined && type.foreignBases.some(isInherited));
}

/** The methods that are marked with `@action`, and those that its `mapping` adds. */
function extraActions(type: Declaration): RoutedAction[] {
  const methods = type.lineage.flatMap((ancestor) => ancestor.methods);
  return methods.flatMap((method) =>
    method.annotations("action", "detail_route", "list_route").flatMap((action) => {
      const isDetail = action.name === "detail_route" || action.arg(1, "detail").text === "True";
      const url = urlOf(isDetail, `/${plainPath(action.arg(2, "url_path").text ?? method.name)}`);
      const mapped = methods.flatMap((other) =>
        other
          .annotations(...HTTP_METHODS.map((each) => each.toLowerCase()))
          .filter(({ qualifier }) => qualifier === `${method.name}.mapping`)
          .map(({ name }) => ({ methods: [name.toUpperCase()], handler: other.handler, url })),
      );
      return [{ methods: methodsIn(action.arg(0, "methods"), ["GET"]), handler: method.handler, url }, ...mapped];
    }),
  );
}

/** A view set of some other library, whose name does not tell its actions. */
const LIBRARY_VIEW_SET = /.(?<!Generic|Model)ViewSet$/;

function viewSetRoutes(view: Term, table: readonly Row[]): RoutedAction[] {
  const type = view.declaration;
  const unknown = { methods: [ANY], handler: view.handler, url: urlOf(false, "/{?actions}") };
  if (!type) return [unknown];
  const standard = table
    .filter(({ action }) => hasAction(type, action))
    .map(({ url, method, action }) => ({ methods: [method.toUpperCase()], handler: handlerFor(type, action), url }));
  const hidden = type.foreignBases.some((base) => LIBRARY_VIEW_SET.test(base)) ? [unknown] : [];
  return [...standard, ...extraActions(type), ...hidden].map((route) => ({
    ...route,
    methods: route.methods.filter((method) => isAllowed(view, method)),
  }));
}

const registering =
  (routing: Routing, ending: string): Responder =>
  (call, router) => {
    if (call.name === "extend") for (const other of call.arg(0).routers) router.mount("", other);
    if (call.name !== "register") return call.name === "get_urls" ? router : undefined;
    const view = call.arg(1, "viewset");
    const slots: Readonly<Record<string, string>> = {
      prefix: plainPath(call.arg(0, "prefix").path),
      lookup: `<${view.get("lookup_url_kwarg").text ?? view.get("lookup_field").text ?? "pk"}>`,
      trailing_slash: ending,
    };
    for (const { url, ...action } of viewSetRoutes(view, tableOf(routing, call.receiver))) {
      const path = plainPath(url).replace(/\{(\w+)\}/g, (whole, slot: string) => slots[slot] ?? whole);
      router.add({ ...action, path: path.replace(/^\//, ""), at: call.at });
    }
    // With drf-extensions, what is registered on the result is nested below an item.
    return router.group(`${slots.prefix}/${slots.lookup}/`);
  };

/** What a call of a router's class gives. A nested router starts below an item of its parent. */
export function viewSetRouter(routing: Routing, call: Call): Router {
  const ending = call.arg(undefined, "trailing_slash").text === "False" ? "" : "/";
  const parent = call.target.includes("Nested") ? call.arg(0, "parent_router") : undefined;
  const own = `${plainPath(call.arg(1, "parent_prefix").path)}/<${call.arg(undefined, "lookup").path}_pk>/`;
  const prefix = parent ? (parent.router?.prefix ?? "") + own : "";
  return routing.router("part", { respond: registering(routing, ending), prefix, aliases: ["urls", "registry"] });
}
