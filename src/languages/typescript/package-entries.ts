// The maps by which a `package.json` or a `tsconfig` sends a specifier to files.
import { asFields, textsWithin, type Fields } from "../../text/values.js";

/** The targets of the most specific key that matches, under every condition, with `*` filled in. */
export function mappedTargets(map: Fields, specifier: string): string[] {
  if (Object.hasOwn(map, specifier)) return textsWithin(map[specifier]);
  const patterns = Object.keys(map).filter((key) => key.includes("*"));
  for (const pattern of patterns.sort((a, b) => b.indexOf("*") - a.indexOf("*"))) {
    const [head = "", tail = ""] = pattern.split("*");
    if (!specifier.startsWith(head) || !specifier.endsWith(tail)) continue;
    const middle = specifier.slice(head.length, specifier.length - tail.length);
    return textsWithin(map[pattern]).map((target) => target.replaceAll("*", () => middle));
  }
  return [];
}

/** `subpath` is `.` or starts with `./`. An `exports` that names no subpath describes `.` alone. */
export function exportedTargets(exports: unknown, subpath: string): string[] {
  const map = asFields(exports);
  return mappedTargets(Object.keys(map).some((key) => key.startsWith(".")) ? map : { ".": exports }, subpath);
}
