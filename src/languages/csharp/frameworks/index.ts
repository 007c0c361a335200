import type { RoutingRules } from "../../../model/framework.js";
import { standardMethod } from "../../standard-calls.js";
import { controllers } from "./controllers.js";
import { minimalApis } from "./minimal-apis.js";
import { razor } from "./razor.js";

export const routingRules: RoutingRules = {
  frameworks: [minimalApis, controllers, razor],
  libraries: /^(?:System|Microsoft\.(?:AspNetCore|Extensions))(?:\.|$)/,
  hasOverloads: true,
  standardCall: standardMethod,
};
