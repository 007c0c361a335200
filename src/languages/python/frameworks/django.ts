import {
  PLACEHOLDER,
  type Call,
  type Framework,
  type Reply,
  type Router,
  type Routing,
  type Term,
} from "../../../model/framework.js";
import { nearestTo } from "../../../workspace/paths.js";
import { addStatic } from "../../routes.js";
import { pathsOfPattern } from "./django-patterns.js";
import { actionsOf } from "./django-views.js";
import { viewSetRouter } from "./rest-framework.js";

const URL_FUNCTION =
  /^(?:django\.(?:conf\.)?urls(?:\.\w+)?\.|rest_framework\.urlpatterns\.)(path|re_path|url|include|i18n_patterns|format_suffix_patterns)$/;
/** Libraries that extend REST framework's routers name their module and classes as it does. */
const VIEW_SET_ROUTER = /^[\w.]+\.routers\.\w*Router$/;

/** A project may put any of its folders on `sys.path`, so a module that no import finds is sought by the end of its path. */
function moduleNamed(routing: Routing, name: string, from: string): Term {
  const imported = routing.module(name, from);
  if (imported.exports("urlpatterns")) return imported;
  const stem = `/${name.replaceAll(".", "/")}`;
  const fitting = routing.seeds.filter((path) => `/${path}`.replace(/(?:\/__init__)?\.py$/, "").endsWith(stem));
  const [nearest] = nearestTo(from, fitting, (path) => path).toSorted((a, b) => a.length - b.length);
  return nearest === undefined || !name.includes(".") ? imported : routing.file(nearest);
}

/** The settings are a module's variables or, with django-configurations, those of a class in it. */
function settingsIn(routing: Routing, path: string): Term[] {
  const file = routing.file(path);
  const holders = file.exports("ROOT_URLCONF") ? [file] : routing.typesIn(path).map(({ name }) => file.get(name));
  return holders.filter((each) => each === file || each.get("ROOT_URLCONF").text !== undefined);
}

function include(routing: Routing, call: Call): Router {
  const router = routing.router("fragment");
  const given = call.arg(0, "arg");
  // A pair holds the patterns, then the application's name.
  const source = given.elements[1]?.text === undefined ? given : (given.elements[0] ?? given);
  const module = source.text === undefined ? source : moduleNamed(routing, source.text, call.at.file);
  if (source.text?.includes(PLACEHOLDER)) router.missMount(call.at);
  const patterns = module.exports("urlpatterns") ? module.get("urlpatterns") : module;
  for (const child of patterns.routers) router.mount("", child);
  return router;
}

function entry(routing: Routing, call: Call, isPattern: boolean): Router {
  const written = call.arg(0, "route", "regex").path;
  const router = routing.router("fragment");
  const outer = routing.router("part");
  for (const path of isPattern ? pathsOfPattern(written) : [written]) outer.mount(path, router);
  const view = call.arg(1, "view");
  const children = view.routers;
  for (const child of children) router.mount("", child);
  // Such as `admin.site.urls`: a library's own routes are not in the repository.
  if (children.length > 0 || view.isList || view.foreignName?.endsWith("urls")) return outer;
  for (const action of actionsOf(view)) router.add({ ...action, path: "", at: call.at });
  return outer;
}

function answer(routing: Routing, call: Call): Reply {
  if (VIEW_SET_ROUTER.test(call.target)) return viewSetRouter(routing, call);
  if (call.target === "django.conf.urls.static.static") {
    const files = routing.router("part");
    addStatic(files, `${call.arg(0, "prefix").path}*`, call);
    return [files];
  }
  const name = URL_FUNCTION.exec(call.target)?.[1];
  if (name === "include") return include(routing, call);
  if (name === "format_suffix_patterns") return call.arg(0);
  if (name !== "i18n_patterns") return name && entry(routing, call, name !== "path");
  const localised = routing.router("part", {
    prefix: call.arg(undefined, "prefix_default_language").text === "False" ? "" : "<language>/",
  });
  for (const child of call.args.flatMap(({ routers }) => routers)) localised.mount("", child);
  return [localised];
}

export const django: Framework = {
  name: "django",
  handlerFiles: /view|api|endpoint/i,
  handlerMethods: /^(?:get|post|put|patch|delete|list|create|retrieve|(?:partial_)?update|destroy)$/,
  marker: {
    words: ["urlpatterns", "ROOT_URLCONF", "routers", "urls"],
    pattern:
      /^[ \t]*(?:urlpatterns|ROOT_URLCONF)\b|^from (?:rest_framework\w*(?:\.routers| import .*\brouters)|django\.urls import .*path)\b/m,
  },
  keepsTrailingSlash: true,
  concatenates: true,
  open(routing) {
    const settingsFiles = routing.seeds.filter((path) => /^[ \t]*ROOT_URLCONF\b/m.test(routing.read(path)));
    return {
      call: (call) => answer(routing, call),
      setting(name) {
        const key = /^django\.conf\.settings\.(\w+)$/.exec(name)?.[1];
        if (key === undefined) return undefined;
        const holders = settingsFiles.flatMap((path) => settingsIn(routing, path));
        const values = new Set(holders.map((settings) => settings.get(key).text));
        return values.size === 1 ? [...values][0] : undefined;
      },
      finish() {
        const application = routing.router("application");
        for (const path of settingsFiles) {
          const roots = new Set(settingsIn(routing, path).map((settings) => settings.get("ROOT_URLCONF").path));
          for (const root of roots)
            for (const child of moduleNamed(routing, root, path).get("urlpatterns").routers)
              application.mount("", child);
        }
      },
    };
  },
};
