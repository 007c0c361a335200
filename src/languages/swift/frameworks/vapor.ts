import type { Framework, Responder, Term } from "../../../model/framework.js";
import { addRoutes, blockOf, methodNamed } from "../../routes.js";

const WILDCARDS: Readonly<Record<string, string>> = { anything: "*", catchall: "**" };

/** Middleware may stand where components do. It is made by a call, or is an object. */
const isComponent = ({ text, origin, declaration }: Term): boolean => text !== undefined || (!origin && !declaration);

function componentOf(term: Term): string {
  const { origin } = term;
  if (origin?.name === "parameter") return `:${origin.arg(0).path}`;
  return term.text ?? WILDCARDS[term.spelling] ?? (origin?.name === "constant" ? origin.arg(0).path : term.path);
}

/** A computed list may be those of several branches, one after the other. */
const spread = (term: Term): readonly Term[] => (/[.(]/.test(term.spelling) ? [term] : term.items);

const pathOf = (components: readonly Term[]): string => components.flatMap(spread).map(componentOf).join("/");

const respond: Responder = (call, router) => {
  const { name, args, at } = call;
  const given = blockOf(call).isGiven ? blockOf(call) : call.arg(undefined, "use", "onUpgrade", "configure");
  if (name === "grouped" || name === "group") {
    const components = args
      .flatMap(spread)
      .filter((each) => isComponent(each) && !/middleware|auth|guard/i.test(each.spelling));
    const group = router.group(pathOf(components));
    given.call(group);
    return group;
  }
  if (name === "register") return void call.arg(0, "collection").get("boot").call(router);
  const method =
    name === "webSocket" ? "WEBSOCKET" : methodNamed(name === "on" ? call.arg(0).spelling.replace(/.*\./, "") : name);
  if (method && given.isGiven)
    addRoutes(router, [method], [pathOf(args.slice(name === "on" ? 1 : 0))], given.handler, at);
  return undefined;
};

export const vapor: Framework = {
  name: "vapor",
  marker: {
    words: ["Vapor"],
    pattern:
      /^(?:@?\w+ )*import Vapor\b[^]*(?:\bRoutesBuilder\b|\.(?:get|post|put|patch|delete|on|grouped|group|webSocket)\s*[({]|\bregister\(collection)/m,
  },
  open: (routing) => ({
    call: ({ target }) =>
      /^(?:Vapor\.)?Application(?:\.make)?$/.test(target)
        ? routing.router("application", { respond, aliases: ["routes"] })
        : undefined,
    assume({ type = "" }) {
      const name = /^(?:Vapor\.)?(Application|RoutesBuilder|Routes)$/.exec(type)?.[1];
      return name
        ? routing.router(name === "Application" ? "application" : "part", { respond, aliases: ["routes"] })
        : undefined;
    },
  }),
};
