import { PLACEHOLDER, type Call, type Reply, type RoutingRules } from "../../../model/framework.js";
import { collectionCall, mergedEntries } from "../../collection-calls.js";
import { filled, settingDefault, standardMethod, urlFrom } from "../../standard-calls.js";
import { django } from "./django.js";
import { fastapi } from "./fastapi.js";
import { flask } from "./flask.js";

function formatted(call: Call, template: string): string {
  if (call.name === "%") return filled(template, /%[sd]/g, call.arg(0).items);
  return filled(template, /\{\}/g, call.args).replace(
    /\{(\w+)\}/g,
    (_, key: string) => call.arg(Number(key) || (key === "0" ? 0 : undefined), key).path,
  );
}

function attributeOf(call: Call): Reply {
  const found = call.arg(0).get(call.arg(1).path);
  return call.arg(2).text !== undefined && (found.text ?? PLACEHOLDER).includes(PLACEHOLDER) ? call.arg(2) : found;
}

/** The fields of a named tuple are given as a list, or as one text. */
function namedTuple(call: Call): Reply {
  const names = call.callee.origin?.arg(1, "field_names").paths.flatMap((each) => each.split(/[, ]+/)) ?? [];
  return new Map(names.map((name, at) => [name, call.arg(at, name)]));
}

/** A relative name is below the package that is given, or else below the caller's own. */
function importedBy(call: Call): Reply {
  const [name, home] = [call.arg(0, "name").path, call.arg(1, "package").text ?? ""];
  return call.moduleNamed(name.startsWith(".") ? home + name : name);
}

function standardCall(call: Call): Reply {
  const { name, target, receiver } = call;
  if (/^os\.(getenv|environ\.get)$/.test(target)) return call.arg(1, "default").text;
  if (target === "importlib.import_module") return importedBy(call);
  if (target === "urllib.parse.urljoin") return urlFrom(call.arg(0), call.arg(1));
  if (target === "collections.namedtuple()") return namedTuple(call);
  if (target === "getattr") return attributeOf(call);
  if (target === "pydantic.Field") return call.arg(0, "default").text;
  if (target === "werkzeug.utils.import_string" || target === "django.utils.module_loading.import_string") {
    const [, module = "", member = ""] = /^(.*)[.:](\w+)$/.exec(call.arg(0).path) ?? [];
    return call.moduleNamed(module).get(member);
  }
  if (/^(?:posixpath|os\.path)\.join$/.test(target)) return call.args.map(({ path }) => path).join("/");
  if (target === "dict")
    return new Map([
      ...mergedEntries(call.args),
      ...call.labels.map((label) => [label, call.arg(undefined, label)] as const),
    ]);
  if (/^(?:list|tuple|set|sorted|reversed|sum|zip|enumerate|itertools\..+)$/.test(target))
    return collectionCall(name, call.arg(0), call.args.slice(1)) ?? call.arg(0);
  if (/^(?:%|format)$/.test(name) && receiver.text !== undefined) return formatted(call, receiver.text);
  return settingDefault(call) ?? standardMethod(call);
}

export const routingRules: RoutingRules = {
  frameworks: [fastapi, flask, django],
  libraries: /^(fastapi|flask(?:_rest(?:ful|x|plus)|_smorest)?|django|rest_framework)(\.|$)/,
  standardCall,
  textAliases: ["value"],
};
