import type { RoutingRules } from "../../../model/framework.js";
import { jaxRs } from "./jax-rs.js";
import { spring } from "./spring.js";

export const routingRules: RoutingRules = { frameworks: [spring, jaxRs] };
