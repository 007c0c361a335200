import type { Fields } from "./values.js";

/** The sections of a file in the format of Python's `configparser`, where a value goes on over the indented lines below it. */
export function parseIni(text: string): Fields {
  const sections = new Map<string, Map<string, string>>();
  let options = new Map<string, string>();
  let key = "";
  for (const line of text.split("\n").filter((line) => !/^\s*(?:[#;]|$)/.test(line))) {
    const [, section] = /^\[(.+)\]/.exec(line) ?? [];
    const [, name, value = ""] = /^(\S[^=:]*)[=:](.*)/.exec(line) ?? [];
    if (section !== undefined) sections.set(section, (options = new Map<string, string>()));
    else if (name !== undefined) options.set((key = name.trim().toLowerCase()), value.trim());
    else options.set(key, `${options.get(key) ?? ""}\n${line.trim()}`);
  }
  return Object.fromEntries(Array.from(sections, ([name, each]) => [name, Object.fromEntries(each)]));
}
