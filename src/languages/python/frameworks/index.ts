import type { Call, Reply, RoutingRules } from "../../../model/framework.js";
import { filled, listCall } from "../../routes.js";
import { django } from "./django.js";
import { fastapi } from "./fastapi.js";
import { flask } from "./flask.js";

function textCall(call: Call, text: string): Reply {
  if (call.name === "%") return filled(text, /%[sd]/g, call.arg(0).items);
  if (call.name === "format")
    return filled(text, /\{\}/g, call.args).replace(
      /\{(\w+)\}/g,
      (_, key: string) => call.arg(Number(key) || (key === "0" ? 0 : undefined), key).path,
    );
  if (call.arg(0).text !== "/") return undefined;
  const start = /^l?strip$/.test(call.name) ? text.replace(/^\/+/, "") : text;
  return /^[lr]?strip$/.test(call.name) ? (call.name === "lstrip" ? start : start.replace(/\/+$/, "")) : undefined;
}

function standardCall(call: Call): Reply {
  const { target, receiver } = call;
  if (/^os\.(getenv|environ\.get)$/.test(target)) return call.arg(1, "default").text;
  if (target === "pydantic.Field") return call.arg(0, "default").text;
  if (target === "list" || target === "tuple") return call.arg(0);
  return receiver.text === undefined ? listCall(call) : textCall(call, receiver.text);
}

export const routingRules: RoutingRules = {
  frameworks: [fastapi, flask, django],
  libraries: /^(fastapi|flask|django|rest_framework)(\.|$)/,
  standardCall,
};
