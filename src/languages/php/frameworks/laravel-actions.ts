// The handler that a Laravel route names, in any of the ways to write an action.
import type { Handler, Routing, Term } from "../../../model/framework.js";
import { methodOf } from "../../routes.js";
import { classNamed } from "./shared.js";

const CONTROLLERS = "App\\Http\\Controllers";

/** What the groups around a route say of its controller. */
export interface ControllerScope {
  readonly namespace: string;
  readonly controller?: Term;
}

/** An action is a closure, `[Controller::class, "show"]`, `"Controller@show"`, a method's name or an invokable class. */
export function handlerOf(routing: Routing, action: Term, scope: ControllerScope, from: string): Handler {
  const [first, second] = action.elements;
  if (first) return controllerMethod(routing, first, second?.path ?? "__invoke", scope, from);
  const inner = action.entries.find(([key]) => key === "uses" || key === "0")?.[1] ?? action;
  if (inner.declaration?.is === "function" || !inner.isGiven) return inner.handler;
  const [controller = "", method] = inner.text?.split("@") ?? [];
  if (method !== undefined) return controllerMethod(routing, controller, method, scope, from);
  return scope.controller && inner.text !== undefined
    ? controllerMethod(routing, scope.controller, controller, scope, from)
    : controllerMethod(routing, inner, "__invoke", scope, from);
}

export function controllerMethod(
  routing: Routing,
  controller: Term | string,
  action: string,
  scope: ControllerScope,
  from: string,
): Handler {
  const written =
    typeof controller === "string" ? controller : (controller.text ?? controller.word ?? controller.handler.name);
  const named = (namespace: string) => classNamed(routing, `${namespace}\\${written}`, from);
  const type =
    (typeof controller === "string" ? undefined : controller.declaration) ??
    named(scope.namespace) ??
    named(CONTROLLERS + scope.namespace) ??
    named("");
  return methodOf(type, action)?.handler ?? { name: `${written.replace(/.*\\/, "")}.${action}` };
}
