// Conventional routing: the patterns that give a path to the actions with no route of their own.
import type { Call } from "../../../model/framework.js";

export const CONVENTION_CALLS = [
  "MapControllerRoute",
  "MapDefaultControllerRoute",
  "MapAreaControllerRoute",
  "MapRoute",
  "MapAreaRoute",
  "MapHttpRoute",
  "UseMvcWithDefaultRoute",
];
export const DEFAULT_PATTERN = "{controller}/{action}/{id?}";

/** The names of an action's controller, action and area. */
export type RouteValues = Readonly<Record<string, string | undefined>>;

export interface Convention {
  readonly file: string;
  readonly pattern: string;
  readonly defaults: RouteValues;
  /** It serves the controllers of Web API 2, and no others. */
  readonly isWebApi?: boolean;
}

export function conventionOf(call: Call): Convention {
  const { file } = call.at;
  if (call.name.includes("Default")) return { file, pattern: DEFAULT_PATTERN, defaults: {} };
  const area = call.name.includes("Area") ? call.arg(1, "areaName").path : undefined;
  const at = area === undefined ? 1 : 2;
  const written = call.arg(at + 1, "defaults").entries.map(([key, { text }]) => [key.toLowerCase(), text] as const);
  const defaults: RouteValues = { area, ...Object.fromEntries(written) };
  const pattern = call.arg(at, "pattern", "template", "url", "routeTemplate").path;
  if (call.name !== "MapHttpRoute") return { file, pattern, defaults };
  const optional = (whole: string, name: string): string =>
    name in defaults && name !== "controller" ? `{${name}?}` : whole;
  return { file, pattern: pattern.replace(/\{(\w+)\}/g, optional), defaults, isWebApi: true };
}

/** A value that the pattern has no parameter for must be the convention's default. Web API chooses an action by its method. */
export const reaches = ({ pattern, defaults, isWebApi }: Convention, values: RouteValues): boolean =>
  Object.entries(values).every(([key, value]) =>
    pattern.toLowerCase().includes(`{${key}`)
      ? value !== undefined
      : (isWebApi === true && key === "action" && !defaults[key]) ||
        defaults[key]?.toLowerCase() === value?.toLowerCase(),
  );
