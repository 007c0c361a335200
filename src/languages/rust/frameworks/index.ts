import type { Call, Reply, RoutingRules } from "../../../model/framework.js";
import { standardMethod } from "../../standard-calls.js";
import { actix } from "./actix.js";
import { axum } from "./axum.js";
import { rocket } from "./rocket.js";

/** Conversions and wrappers leave a value what it was. */
function standardCall(call: Call): Reply {
  if (/^(Ok|Some|String\.from|(Arc|Box)\.new)$/.test(call.target)) return call.arg(0);
  if (call.target === "Vec.new") return [];
  const { receiver } = call;
  if (call.name === "concat" && receiver.isList) return receiver.items.map(({ path }) => path).join("");
  const isConversion = /^(to_string|to_owned|as_str|as_ref|into|clone|unwrap|expect)$/.test(call.name);
  return isConversion && (receiver.text !== undefined || receiver.isList) ? receiver : standardMethod(call);
}

export const routingRules: RoutingRules = {
  frameworks: [axum, actix, rocket],
  libraries: /^(axum|actix_web|rocket)$/,
  standardCall,
  // The body of a macro is no expression until it is expanded, which is not done.
  unreadDeclarations:
    /\bmacro_rules! \w+ ?\{(?:(?!\n\})[^]){0,2000}?(?:\.(?:route|service|nest)\(|#\[(?:get|post|put|patch|delete)\()/g,
};
