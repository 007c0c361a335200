import { PLACEHOLDER, type Call, type Reply, type RoutingRules } from "../../../model/framework.js";
import { collectionCall, mergedEntries } from "../../collection-calls.js";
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
  const specifier = call.arg(0).text?.replace(`${PLACEHOLDER}__dirname}`, ".");
  return specifier?.startsWith(".") && !specifier.includes(PLACEHOLDER) ? call.moduleNamed(specifier) : undefined;
}

/** A map is kept as a list of its entries. This ends each, as a map's `forEach` takes a value and then its key. */
const MAP_ENTRY = "<entry>";

function mapCall({ target, name, receiver, args: [first, second] }: Call): Reply {
  if (target === "Map")
    return first && !first.isList ? undefined : (first?.elements ?? []).map(({ elements }) => [...elements, MAP_ENTRY]);
  if (name === "set" && second && receiver.isList) return receiver.push([[first, second, MAP_ENTRY]]);
  const entries = name === "forEach" ? receiver.elements.map(({ elements }) => elements) : [];
  return entries[0]?.[2]?.text === MAP_ENTRY ? entries.map(([key, value]) => first?.call(value, key)) : undefined;
}

/** The functions that take a collection first, as Lodash's do. */
function collectionFunction({ target, name, args: [subject, ...rest] }: Call): Reply {
  if (!subject || !/^(?:Set$|(?:Object|Array|Promise|lodash(?:-es)?|underscore)\.)/.test(target)) return undefined;
  if (target === "Object.values") return [...subject.entries.map(([, value]) => value), ...subject.exported];
  if (target === "Object.assign") return subject.router ? subject : mergedEntries([subject, ...rest]);
  if (/^(?:forEach|each|forOwn|map)$/.test(name) && !subject.isList)
    return subject.entries.map(([key, value]) => rest[0]?.call(value, key));
  return collectionCall(name, subject, rest);
}

function standardCall(call: Call): Reply {
  const { target, args } = call;
  if (/^(node:)?path(\.posix)?\.(join|resolve)$/.test(target)) return args.map((part) => part.path).join("/");
  if (target === "require" || target === "import") return importedBy(call);
  // A component keeps a value up to date through these.
  if (target === "$derived") return args[0];
  if (target === "$derived.by" || /^react\.useMemo$/.test(target)) return args[0]?.call();
  if (target === "URL") return urlFrom(call.arg(1), call.arg(0));
  // Generated clients fill a URL's template one parameter at a time.
  if (call.name === "replace" && /^(?:\{\w+\}|:\w+)$/.test(call.arg(0).text ?? ""))
    return call.receiver.text?.replace(call.arg(0).path, () => call.arg(1).path);
  return mapCall(call) ?? collectionFunction(call) ?? settingDefault(call) ?? standardMethod(call);
}

export const routingRules: RoutingRules = {
  frameworks: [express, fastify, hono, koa, nestjs, nextjs, nuxt, reactRouter, sveltekit, trpc],
  libraries: /^(express|fastify|hono|koa|@nestjs\/core|@trpc\/server(\/.*)?)$/,
  standardCall,
  textAliases: ["href"],
};
