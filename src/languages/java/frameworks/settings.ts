// An application's default `application.properties` or `application.yml`.
import { parseAllDocuments } from "yaml";
import { memoised, once } from "../../../memoise.js";
import type { Routing } from "../../../model/framework.js";

const SETTINGS = /^((?:.*\/)?src\/main\/resources\/)(?:config\/)?application\.(?:properties|ya?ml)$/;

export interface Settings {
  /** The first of these that is set, with placeholders filled in. */
  get(...keys: string[]): string | undefined;
  /** Fills in `${key}` and `${key:default}`. */
  expand(text: string): string;
}

function flattened(value: unknown, key: string): [string, string][] {
  if (typeof value === "string" || typeof value === "number") return [[key, String(value)]];
  return typeof value === "object" && value !== null
    ? Object.entries(value).flatMap(([name, inner]) => flattened(inner, key === "" ? name : `${key}.${name}`))
    : [];
}

/** Later documents of a YAML file belong to profiles. */
function yamlEntries(routing: Routing, file: string): [string, string][] {
  try {
    return flattened(parseAllDocuments(routing.read(file), { logLevel: "silent" })[0]?.toJS(), "");
  } catch {
    routing.reportUnread(file);
    return [];
  }
}

/** In a properties file, a line of `#---` or `!---` ends the first document. */
function propertyEntries(text: string): [string, string][] {
  const [first = ""] = text.split(/^[#!]---$/m);
  return [...first.matchAll(/^[ \t]*([\w.-]+)[ \t]*[=:][ \t]*(.*)/gm)].map(([, key = "", value = ""]) => [
    key,
    value.trim(),
  ]);
}

const relaxed = (key: string): string => key.toLowerCase().replace(/[-_]/g, "");

export const contextPathOf = (settings: Settings): string =>
  [
    settings.get("server.servlet.context-path", "server.context-path", "spring.webflux.base-path"),
    settings.get("spring.mvc.servlet.path"),
  ]
    .filter(Boolean)
    .join("/");

export function settingsReader(routing: Routing): (path: string) => Settings {
  const inFolder = memoised((folder): Settings => {
    // A later one overrules an earlier.
    const entries = ["", "config/"].flatMap((inner) => {
      const stem = `${folder}${inner}application`;
      const inYaml = ["yaml", "yml"].flatMap((extension) => yamlEntries(routing, `${stem}.${extension}`));
      return [...inYaml, ...propertyEntries(routing.read(`${stem}.properties`))];
    });
    const values = new Map(entries.map(([key, value]) => [relaxed(key), value]));
    const expand = (text: string, depth = 4): string =>
      text.replace(/\$\{([^{}:]+)(?::((?:[^{}]|\{[^{}]*\})*))?\}/g, (_, key: string, fallback?: string) => {
        const value = values.get(relaxed(key)) ?? fallback;
        return value === undefined || depth === 0 ? `{?${key}}` : expand(value, depth - 1);
      });
    return {
      expand,
      get: (...keys) => keys.flatMap((key) => values.get(relaxed(key)) ?? []).map((value) => expand(value))[0],
    };
  });
  const folders = once(() => {
    const files = routing.paths.filter((path) => SETTINGS.test(path) && routing.isWanted(path));
    return [...new Set(files.map((path) => path.replace(SETTINGS, "$1")))];
  });
  const ownFolderOf = (path: string): string => `${/^(?:.*\/)?src\/main\//.exec(path)?.[0] ?? "src/main/"}resources/`;
  // Where one module has settings, it is the application, and the others are its parts.
  return (path) => inFolder(folders().length === 1 ? folders()[0]! : ownFolderOf(path));
}
