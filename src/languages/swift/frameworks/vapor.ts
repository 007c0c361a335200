import type { Framework, Responder, Role, Term } from "../../../model/framework.js";
import { addRoutes, blockOf, isOpaqueValue, methodNamed } from "../../routes.js";

const WILDCARDS: Readonly<Record<string, string>> = { anything: "*", catchall: "**" };

const MIDDLEWARE = /middleware|authenticat|guard/i;

/** The text of a component, as in `"a"`, `.constant("a")`, `.parameter("id")` or `PathComponent(stringLiteral: "a")`. */
function textOf({ text, origin, returned, spelling }: Term): string | undefined {
  if (origin?.name === "parameter") return `:${origin.arg(0).path}`;
  if (origin && /^(?:constant|PathComponent|init)$/.test(origin.name)) return origin.arg(0, "stringLiteral").path;
  return text ?? WILDCARDS[spelling] ?? (returned && textOf(returned));
}

/** Middleware may stand where components do. It is an object, or is named so. */
const isMiddleware = (term: Term): boolean =>
  textOf(term) === undefined &&
  (term.declaration !== undefined ||
    /^[A-Z]/.test(term.origin?.name ?? "") ||
    MIDDLEWARE.test(`${term.spelling} ${term.origin?.name}`));

/** A computed list may be those of several branches, one after the other. */
const spread = (term: Term): readonly Term[] => (/[.(]/.test(term.spelling) ? [term] : term.items);

const pathOf = (components: readonly Term[]): string =>
  components
    .flatMap(spread)
    .filter((each) => !isMiddleware(each))
    .map((each) => textOf(each) ?? each.path)
    .join("/");

const respond: Responder = (call, router) => {
  const { name, args, at } = call;
  const given = blockOf(call).isGiven ? blockOf(call) : call.arg(undefined, "use", "onUpgrade", "configure");
  if (name === "grouped" || name === "group") {
    const group = router.group(pathOf(args));
    given.call(group);
    return group;
  }
  if (name === "register") {
    const collection = call.arg(0, "collection");
    if (isOpaqueValue(collection)) router.missMount(at);
    return void collection.get("boot").call(router);
  }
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
      /^(?:@?\w+ )*import Vapor\b[^]*(?:\bRoutesBuilder\b|\.group(?:ed)?\(|\buse:|\bregister\(collection|\b(?:app|routes)\.(?:get|post|put|patch|delete|on|webSocket)\b)/m,
  },
  open(routing) {
    const create = (role: Role) => routing.router(role, { respond, aliases: ["routes"] });
    return {
      call: ({ target }) => (/^(?:Vapor\.)?Application(?:\.make)?$/.test(target) ? create("application") : undefined),
      assume({ type = "" }) {
        if (/^(?:Vapor\.)?Application$/.test(type)) return create("application");
        return /^(?:Vapor\.)?Routes(?:Builder)?$/.test(type) ? create("part") : undefined;
      },
    };
  },
};
