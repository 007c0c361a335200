import type { Call, Reply, RoutingRules } from "../../../model/framework.js";
import { filled } from "../../routes.js";
import { chi } from "./chi.js";
import { echo } from "./echo.js";
import { fiber } from "./fiber.js";
import { gin } from "./gin.js";
import { gorilla } from "./gorilla.js";
import { huma } from "./huma.js";
import { netHttp } from "./net-http.js";

function standardCall(call: Call): Reply {
  const { target, args } = call;
  if (target === "fmt.Sprintf") return filled(call.arg(0).path, /%[svd]/g, args.slice(1));
  if (target === "strings.Join") return call.arg(0).paths.join(call.arg(1).path);
  if (target === "path.Join" || target === "net/url.JoinPath") return args.map(({ path }) => path).join("/");
  if (target === "append")
    return args.flatMap((each) => (each.isList ? each.elements : each.isGiven && each !== args[0] ? [each] : []));
  return target === "string" || target === "new" ? args[0] : undefined;
}

export const routingRules: RoutingRules = {
  frameworks: [netHttp, gin, chi, echo, fiber, gorilla, huma],
  standardCall,
};
