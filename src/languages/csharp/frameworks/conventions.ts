// Conventional routing: the patterns that give a path to the actions with no route of their own.
import type { Call } from "../../../model/framework.js";

export const CONVENTION_CALLS = [
  "MapControllerRoute",
  "MapDefaultControllerRoute",
  "MapAreaControllerRoute",
  "MapRoute",
  "MapAreaRoute",
  "UseMvcWithDefaultRoute",
];
export const DEFAULT_PATTERN = "{controller}/{action}/{id?}";

/** The names of an action's controller, action and area. */
export type RouteValues = Readonly<Record<string, string | undefined>>;

export interface Convention {
  readonly file: string;
  readonly pattern: string;
  readonly defaults: RouteValues;
}

export function conventionOf(call: Call): Convention {
  const { file } = call.at;
  if (call.name.includes("Default")) return { file, pattern: DEFAULT_PATTERN, defaults: {} };
  const area = call.name.includes("Area") ? call.arg(1, "areaName").path : undefined;
  const at = area === undefined ? 1 : 2;
  const written = call.arg(at + 1, "defaults").entries.map(([key, { text }]) => [key.toLowerCase(), text] as const);
  return {
    file,
    pattern: call.arg(at, "pattern", "template", "url").path,
    defaults: { area, ...Object.fromEntries(written) },
  };
}

/** A value that the pattern has no parameter for must be the convention's default. */
export const reaches = ({ pattern, defaults }: Convention, values: RouteValues): boolean =>
  Object.entries(values).every(([key, value]) =>
    pattern.toLowerCase().includes(`{${key}`)
      ? value !== undefined
      : defaults[key]?.toLowerCase() === value?.toLowerCase(),
  );
