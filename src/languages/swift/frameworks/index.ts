import type { RoutingRules } from "../../../model/framework.js";
import { listCall } from "../../routes.js";
import { vapor } from "./vapor.js";

export const routingRules: RoutingRules = { frameworks: [vapor], standardCall: listCall };
