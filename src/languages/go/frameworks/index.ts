import type { Call, Reply, RoutingRules } from "../../../model/framework.js";
import { collectionCall } from "../../collection-calls.js";
import { filled, textCall } from "../../standard-calls.js";
import { chi } from "./chi.js";
import { echo } from "./echo.js";
import { fiber } from "./fiber.js";
import { gin } from "./gin.js";
import { gorilla } from "./gorilla.js";
import { huma } from "./huma.js";
import { netHttp } from "./net-http.js";

function standardCall(call: Call): Reply {
  const { target, args } = call;
  if (target === "fmt.Sprintf") return filled(call.arg(0).path, /%[svdq]/g, args.slice(1));
  // A loop takes an iterator's items as it takes a map's keys.
  if (target === "strings.SplitSeq" && args[0]?.text)
    return new Map(args[0].text.split(call.arg(1).path).map((part) => [part, args[0]!]));
  if (target.startsWith("strings.")) return textCall(call.name, call.arg(0), args.slice(1));
  if (/^(?:slices|maps)\./.test(target)) return collectionCall(call.name, call.arg(0), args.slice(1));
  if (/^(?:path(?:\/filepath)?\.Join|net\/url\.JoinPath)$/.test(target)) return args.map(({ path }) => path).join("/");
  if (call.name === "JoinPath") return [call.receiver, ...args].map(({ path }) => path).join("/");
  if (target === "net/url.Parse") return call.arg(0).text;
  if (call.name === "String") return call.receiver.text ?? call.receiver.get("Path").text;
  if (target === "append")
    return args.flatMap((each) => (each.isList ? each.elements : each.isGiven && each !== args[0] ? [each] : []));
  return target === "string" || target === "new" ? args[0] : undefined;
}

export const routingRules: RoutingRules = {
  frameworks: [netHttp, gin, chi, echo, fiber, gorilla, huma],
  standardCall,
  standardConstant: (name) => /^net\/http\.Method(\w+)$/.exec(name)?.[1]?.toUpperCase(),
  hasStructs: true,
  initializer: "init",
};
