import type { RoutingRules } from "../../../model/framework.js";
import { standardMethod } from "../../standard-calls.js";
import { jaxRs } from "./jax-rs.js";
import { ktor } from "./ktor.js";
import { springFunctional } from "./spring-functional.js";
import { spring } from "./spring.js";

export const routingRules: RoutingRules = {
  frameworks: [spring, springFunctional, jaxRs, ktor],
  libraries: /^(?:javax?|jakarta)\./,
  hasOverloads: true,
  standardCall: standardMethod,
};
