import { PLACEHOLDER, type Call, type Reply, type RoutingRules } from "../../../model/framework.js";
import { settingDefault, standardMethod, urlFrom } from "../../standard-calls.js";
import { express } from "./express.js";
import { fastify } from "./fastify.js";
import { hono } from "./hono.js";
import { koa } from "./koa.js";
import { nestjs } from "./nestjs.js";
import { nextjs } from "./nextjs.js";
import { nuxt } from "./nuxt.js";
import { reactRouter } from "./react-router.js";
import { sveltekit } from "./sveltekit.js";
import { trpc } from "./trpc.js";

/** A specifier that is put together from known parts names a module as a literal does. */
function importedBy(call: Call): Reply {
  const specifier = call.arg(0).text;
  return specifier?.startsWith(".") && !specifier.includes(PLACEHOLDER) ? call.moduleNamed(specifier) : undefined;
}

/** A map is kept as a list of its entries. This ends each, as a map's `forEach` takes a value and then its key. */
const MAP_ENTRY = "<entry>";

function standardCall(call: Call): Reply {
  const { target, args } = call;
  if (/^(node:)?path(\.posix)?\.(join|resolve)$/.test(target)) return args.map((part) => part.path).join("/");
  if (target === "require" || target === "import") return importedBy(call);
  if (target === "URL") return urlFrom(call.arg(1), call.arg(0));
  if (target === "Map" && call.arg(0).isList)
    return call.arg(0).elements.map(({ elements }) => [...elements, MAP_ENTRY]);
  const entries = call.name === "forEach" ? call.receiver.elements.map(({ elements }) => elements) : [];
  if (entries[0]?.[2]?.text === MAP_ENTRY) return entries.map(([key, value]) => call.arg(0).call(value, key));
  if (/^(?:Set|Array\.from)$/.test(target) && args.length === 1 && call.arg(0).isList) return args[0];
  // Generated clients fill a URL's template one parameter at a time.
  if (call.name === "replace" && /^(?:\{\w+\}|:\w+)$/.test(call.arg(0).text ?? ""))
    return call.receiver.text?.replace(call.arg(0).path, () => call.arg(1).path);
  if (target === "Object.entries") return call.arg(0).entries;
  if (target === "Object.values") return [...call.arg(0).entries.map(([, value]) => value), ...call.arg(0).exported];
  if (target === "Object.keys") return call.arg(0).entries.map(([key]) => key);
  return settingDefault(call) ?? standardMethod(call);
}

export const routingRules: RoutingRules = {
  frameworks: [express, fastify, hono, koa, nestjs, nextjs, nuxt, reactRouter, sveltekit, trpc],
  libraries: /^(express|fastify|hono|koa|@nestjs\/core|@trpc\/server(\/.*)?)$/,
  standardCall,
  textAliases: ["href"],
};
