import type { Call, Reply, RoutingRules } from "../../../model/framework.js";
import { blockOf } from "../../routes.js";
import { standardMethod } from "../../standard-calls.js";
import { rails } from "./rails.js";
import { sinatra } from "./sinatra.js";

function standardCall(call: Call): Reply {
  const { name, receiver } = call;
  if (name === "proc" || name === "lambda") return blockOf(call);
  if (name === "call" && receiver.declaration?.is === "function") return receiver.call(...call.args);
  // A block with several parameters takes each item apart.
  if (/^each(?:_pair)?$/.test(name) && (blockOf(call).declaration?.parameterNames.length ?? 0) > 1) {
    const pairs = receiver.isList ? receiver.elements.map(({ elements }) => elements) : receiver.entries;
    if (pairs.length > 0) return pairs.map((pair) => blockOf(call).call(...pair));
  }
  return /^(?:to_s|to_sym|freeze)$/.test(name) ? receiver : standardMethod(call);
}

export const routingRules: RoutingRules = {
  frameworks: [rails, sinatra],
  libraries: /^Sinatra$/,
  standardCall,
};
