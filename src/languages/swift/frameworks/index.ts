import type { RoutingRules } from "../../../model/framework.js";
import { standardMethod } from "../../standard-calls.js";
import { vapor } from "./vapor.js";

export const routingRules: RoutingRules = { frameworks: [vapor], standardCall: standardMethod };
