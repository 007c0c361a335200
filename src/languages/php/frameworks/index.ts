import type { Call, Reply, RoutingRules } from "../../../model/framework.js";
import { folderOf } from "../../../workspace/paths.js";
import { collectionCall } from "../../collection-calls.js";
import { filled, settingDefault, standardMethod } from "../../standard-calls.js";
import { laravel } from "./laravel.js";
import { symfony } from "./symfony.js";

function standardCall(call: Call): Reply {
  if (call.target === "__DIR__") return `/${folderOf(call.at.file)}`;
  if (call.target === "sprintf") return filled(call.arg(0).path, /%[sd]/g, call.args.slice(1));
  if (/^(?:collect|array_merge)$/.test(call.target)) return collectionCall(call.name, call.arg(0), call.args.slice(1));
  return call.target === "dirname" && call.arg(0).text !== undefined
    ? call.arg(0).path + "/..".repeat(Math.min(Number(call.arg(1).text) || 1, 20))
    : (settingDefault(call) ?? standardMethod(call));
}

export const routingRules: RoutingRules = { frameworks: [laravel, symfony], standardCall };
