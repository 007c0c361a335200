import type { Call, Reply, RoutingRules } from "../../../model/framework.js";
import { listCall } from "../../routes.js";
import { express } from "./express.js";
import { fastify } from "./fastify.js";
import { hono } from "./hono.js";
import { nestjs } from "./nestjs.js";
import { nextjs } from "./nextjs.js";
import { reactRouter } from "./react-router.js";

function standardCall(call: Call): Reply {
  const { target, args } = call;
  if (/^(node:)?path(\.posix)?\.(join|resolve)$/.test(target)) return args.map((part) => part.path).join("/");
  if (target === "Object.freeze") return args[0];
  if (target === "Object.entries") return call.arg(0).entries;
  if (target === "Object.values") return call.arg(0).entries.map(([, value]) => value);
  return listCall(call);
}

export const routingRules: RoutingRules = {
  frameworks: [express, fastify, hono, nestjs, nextjs, reactRouter],
  libraries: /^(express|fastify|hono|@nestjs\/core)$/,
  standardCall,
};
