import { isUtf8 } from "node:buffer";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { asFields, isFields, valueAt, type Fields } from "../../text/values.js";
import type { ConfigFormat } from "./config-format.js";
import { jsonConfig } from "./json-config.js";
import { tomlConfig } from "./toml-config.js";
import { yamlConfig } from "./yaml-config.js";

const BYTE_ORDER_MARK = "\ufeff";

const formatOf = (file: string): ConfigFormat =>
  file.endsWith(".toml") ? tomlConfig : file.endsWith(".yaml") ? yamlConfig : jsonConfig;
const withoutMark = (text: string): string => (text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text);

/** Undefined when there is no such file. */
export function readConfig(file: string): string | undefined {
  if (!lstatSync(file, { throwIfNoEntry: false })) return undefined;
  if (!existsSync(file)) throw new Error("it is a broken symlink");
  if (!statSync(file).isFile()) throw new Error("it is not a regular file");
  const bytes = readFileSync(file);
  if (!isUtf8(bytes)) throw new Error("it is not UTF-8");
  return bytes.toString();
}

/** A reader sees the old file or the new, never half of one. A symlink and the file's mode are kept. */
export function writeAtomically(file: string, text: string): void {
  const existing = statSync(file, { throwIfNoEntry: false });
  const target = existing ? realpathSync(file) : file;
  const temporary = `${target}.${process.pid}.tmp`;
  mkdirSync(dirname(target), { recursive: true });
  try {
    writeFileSync(temporary, text, { flag: "wx", mode: existing ? 0o600 : 0o666, flush: true });
    if (existing) chmodSync(temporary, existing.mode);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}

export const entryIn = (file: string, text: string, keys: readonly string[]): unknown =>
  valueAt(formatOf(file).parse(withoutMark(text)), keys);

/** A config with our entry taken out, and with it any table that held nothing else. */
function allBut(config: Fields, [key, ...deeper]: readonly string[]): Fields {
  if (key === undefined) return {};
  const { [key]: inner, ...others } = config;
  const rest = allBut(asFields(inner), deeper);
  return Object.keys(rest).length > 0 ? { ...others, [key]: rest } : others;
}

/** `text` with these fields in our entry, or with no entry when `fields` is undefined. */
export function withEntry(file: string, text: string, keys: readonly string[], fields: Fields | undefined): string {
  const format = formatOf(file);
  const body = withoutMark(text);
  const before = format.parse(body);
  const holds = (entry: unknown): boolean =>
    fields ? isFields(entry) && isDeepStrictEqual({ ...entry }, { ...entry, ...fields }) : entry === undefined;
  if (holds(valueAt(before, keys))) return text;

  const edited = fields ? format.set(body, keys, fields) : format.remove(body, keys);
  const after = format.parse(edited);
  if (!holds(valueAt(after, keys)) || !isDeepStrictEqual(allBut(before, keys), allBut(after, keys))) {
    throw new Error("our entry is written in a form that cannot be edited safely");
  }
  return text.slice(0, text.length - body.length) + edited;
}
