import type { Call, Reply, RoutingRules } from "../../../model/framework.js";
import { blockOf } from "../../routes.js";
import { standardMethod } from "../../standard-calls.js";
import { rails } from "./rails.js";
import { sinatra } from "./sinatra.js";

function standardCall(call: Call): Reply {
  const { name, receiver } = call;
  if (name === "proc" || name === "lambda") return blockOf(call);
  if (name === "call" && receiver.declaration?.is === "function") return receiver.call(...call.args);
  if (/^each(?:_pair)?$/.test(name) && receiver.entries.length > 0)
    return receiver.entries.map((entry) => blockOf(call).call(...entry));
  return /^(?:to_s|to_sym|freeze)$/.test(name) ? receiver : standardMethod(call);
}

export const routingRules: RoutingRules = {
  frameworks: [rails, sinatra],
  libraries: /^Sinatra$/,
  standardCall,
};
