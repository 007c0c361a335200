import type { Call, Framework, Marker, Responder, Role, Router } from "../../../model/framework.js";
import { addStatic } from "../../routes.js";
import { HANDS_ON, mountHandedOn } from "./handlers.js";

const VERBS = ["GET", "POST", "PUT", "PATCH", "DELETE", "Handle", "HandleFunc", "Group", "Route", "Mount"];

/** A call that may be a router's, whatever its path is made of. A context's `Get` has one argument. */
const USES_ROUTER = String.raw`(?:${VERBS.join("|")}|Path\w*)\(|(?:Get|Post|Put|Patch|Delete|Any|All|Add|Match|Method\w*)\(.*,`;

const ADDS_ROUTE = String.raw`\.(?:${VERBS.join("|")}|Get|Post|Put|Patch|Delete)\("(?:/|[A-Z]+ /)|\.Handle(?:Func)?\("`;
const CALLS_HELPER = String.raw`(?<!Request)\(\s*(?:\w+, )?(?:http\.Method\w+|"[A-Z]+"),\s*"/[^"]*",\s*(?!nil)\w`;

/** For a file that reaches its router through a field, a helper or another package. */
export const ROUTE_CALL: Marker = {
  words: [...VERBS, "StripPrefix", "MethodGet", "MethodPost"],
  pattern: new RegExp([ADDS_ROUTE, CALLS_HELPER, HANDS_ON.source].join("|")),
};

interface Library {
  readonly name: string;
  /** A word of its import path. */
  readonly word: string;
  /** Matches its import path, less any version. */
  readonly importPath: string;
  readonly constructors: readonly string[];
  /** Types of a whole application, and of a router that may have a prefix. */
  readonly applicationTypes: readonly string[];
  readonly partTypes: readonly string[];
  readonly ignoresTrailingSlash?: boolean;
  readonly concatenates?: boolean;
  /** The same constructor makes an application and a router to mount in one. */
  readonly mountsItsOwn?: boolean;
  readonly respond: Responder;
}

export function routerLibrary(library: Library): Framework {
  const { name, importPath, constructors, applicationTypes, partTypes, respond } = library;
  const qualified = new RegExp(String.raw`^${importPath}(?:/v\d+)?\.(\w+)$`);
  const memberOf = (target: string): string => qualified.exec(target)?.[1] ?? "";
  // Most files that import the library only handle requests.
  const types = [...applicationTypes, ...partTypes].join("|");
  const uses = String.raw`(?:${types})\b|(?:${constructors.join("|")})\((?!")|${USES_ROUTER}`;
  return {
    name,
    marker: { words: [library.word], pattern: new RegExp(String.raw`"${importPath}(?:/v\d+)?"[^]*\.(?:${uses})`) },
    furtherMarker: ROUTE_CALL,
    keepsTrailingSlash: !library.ignoresTrailingSlash,
    concatenates: library.concatenates,
    open(routing) {
      const create = (role: Role): Router => routing.router(role, { respond, aliases: ["RouterGroup", "ServeHTTP"] });
      const topRole = library.mountsItsOwn ? "either" : "application";
      return {
        call: ({ target }) => (constructors.includes(memberOf(target)) ? create(topRole) : undefined),
        observe: (call) => mountHandedOn(routing, call, name),
        assume({ type = "" }) {
          if (applicationTypes.includes(memberOf(type))) return create(topRole);
          return partTypes.includes(memberOf(type)) ? create("part") : undefined;
        },
      };
    },
  };
}

/** `Static("/assets", folder)` serves a folder, and `File("/robots.txt", file)` one file. */
export const addFiles = (router: Router, call: Call): void =>
  addStatic(router, call.arg(0).path + (call.name.includes("File") ? "" : "/*"), call);

/** A pattern may start with a method and a host, as in `GET example.com/a`. */
export function splitPattern(pattern: string): { readonly method: string | undefined; readonly path: string } {
  const [, method, rest = ""] = /^(?:([A-Z]+)\s+)?([^]*)$/.exec(pattern) ?? [];
  return { method, path: rest.replace(/^[\w.:-]+(?=\/)/, "").replace(/\{\$\}$/, "") };
}
