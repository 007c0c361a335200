// The HTTP methods that Django's and REST framework's views answer.
import type { Declaration, Handler, Route, Term } from "../../../model/framework.js";
import { ANY, methodOf, methodsIn, unwrapped } from "../../routes.js";
import { asViewCallOf, verbMethodsOf } from "./shared.js";

/** A handler, with the HTTP methods that it answers. */
export type Action = Pick<Route, "methods" | "handler">;

/** Each standard action of a view set: the word for it in a library class's name, and where it is served. */
export const ACTIONS = [
  { action: "list", word: "List", method: "GET", isDetail: false },
  { action: "create", word: "Create", method: "POST", isDetail: false },
  { action: "retrieve", word: "Retrieve", method: "GET", isDetail: true },
  { action: "update", word: "Update", method: "PUT", isDetail: true },
  { action: "partial_update", word: "Update", method: "PATCH", isDetail: true },
  { action: "destroy", word: "Destroy", method: "DELETE", isDetail: true },
];

const DECORATED: Readonly<Record<string, readonly string[]>> = {
  require_GET: ["GET"],
  require_safe: ["GET"],
  require_POST: ["POST"],
};

export const handlerFor = (type: Declaration, action: string): Handler =>
  methodOf(type, action)?.handler ?? { ...type.handler, name: `${type.name}.${action}` };

export function isAllowed(view: Term, method: string): boolean {
  const allowed = view.get("http_method_names");
  return !allowed.isList || methodsIn(allowed).includes(method);
}

function inheritedMethods(base: string): string[] {
  if (base.endsWith("APIView")) return ACTIONS.filter(({ word }) => base.includes(word)).map(({ method }) => method);
  if (/^(Form|Create|Update|Delete|Login|Password(Change|Reset|ResetConfirm))View$/.test(base)) return ["GET", "POST"];
  if (/^(Token\w+View|ObtainAuthToken|LogoutView)$/.test(base)) return ["POST"];
  return /^(Template|List|Detail|Redirect|\w+Archive\w*|Password\w+)View$/.test(base) ? ["GET"] : [];
}

function classActions(view: Term, mapping: Term): Action[] {
  const type = view.declaration;
  const mapped = mapping.entries.map(([method, action]) => ({
    methods: [method.toUpperCase()],
    handler: type ? handlerFor(type, action.path) : view.handler,
  }));
  if (mapped.length > 0) return mapped;
  const own = verbMethodsOf(type);
  const inherited = (type?.foreignBases ?? [view.word ?? ""])
    .flatMap(inheritedMethods)
    .filter((method) => !own.some(({ methods }) => methods.includes(method)));
  const actions = [...own, ...[...new Set(inherited)].map((method) => ({ methods: [method], handler: view.handler }))];
  return actions.length > 0
    ? actions.filter(({ methods }) => methods.some((method) => isAllowed(view, method)))
    : [{ methods: [ANY], handler: view.handler }];
}

export function actionsOf(view: Term): Action[] {
  const asView = asViewCallOf(view);
  // A class may be decorated by hand, as in `View = documented(View)`.
  const type = asView && ([...unwrapped(asView.receiver)].find(({ declaration }) => declaration) ?? asView.receiver);
  if (type) return classActions(type, asView.arg(0, "actions"));
  const [limit] = view.declaration?.annotations("api_view", "require_http_methods", ...Object.keys(DECORATED)) ?? [];
  const methods = limit ? (DECORATED[limit.name] ?? methodsIn(limit.arg(0, "http_method_names"), ["GET"])) : [ANY];
  return [{ methods, handler: view.handler }];
}
