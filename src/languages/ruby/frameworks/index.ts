import type { RoutingRules } from "../../../model/framework.js";
import { standardMethod } from "../../standard-calls.js";
import { rails } from "./rails.js";
import { sinatra } from "./sinatra.js";

export const routingRules: RoutingRules = {
  frameworks: [rails, sinatra],
  libraries: /^Sinatra$/,
  standardCall: (call) => (/^(?:to_s|to_sym|freeze)$/.test(call.name) ? call.receiver : standardMethod(call)),
};
