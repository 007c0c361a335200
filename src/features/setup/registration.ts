// Checks the entries that hosts have for our server.
import { existsSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { messageOf } from "../../errors.js";
import { asFields } from "../../text/values.js";
import type { Check } from "./check.js";
import { entryIn, readConfig } from "./config-file.js";
import { fileOf, HOSTS, isInstalled, keysOf, type Host } from "./hosts.js";
import { NPX, SERVER_SCRIPT, wordsOf } from "./launch.js";

function canRun(program: string): boolean {
  if (isAbsolute(program)) return existsSync(program);
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.some((folder) => ["", ".exe", ".cmd"].some((ending) => existsSync(join(folder, program + ending))));
}

function faultOf(entry: unknown): Pick<Check, "status" | "detail"> | undefined {
  const { enabled, disabled } = asFields(entry);
  const [program, ...words] = wordsOf(entry);
  if (!program || !canRun(program))
    return { status: "failed", detail: `its command "${program ?? ""}" does not exist` };
  if (NPX.test(program)) {
    return { status: "warning", detail: "it runs npx, and the registry's package of this name is another program" };
  }
  const missing = words.find((word) => isAbsolute(word) && !existsSync(word));
  if (missing) return { status: "failed", detail: `it names ${missing}, which does not exist` };
  const script = words.find((word) => isAbsolute(word) && word.endsWith("mentu-navigator-mcp.js"));
  if (script && realpathSync.native(script) !== realpathSync.native(SERVER_SCRIPT))
    return { status: "warning", detail: `it runs another copy, ${script}` };
  return enabled === false || disabled === true ? { status: "warning", detail: "it is switched off" } : undefined;
}

function checkFile(host: Host, file: string, setup: string): Check[] {
  const { name } = host;
  try {
    const text = readConfig(file);
    const entry = text === undefined ? undefined : entryIn(file, text, keysOf(host));
    if (entry === undefined) return [];
    const fault = faultOf(entry);
    if (!fault) return [{ name, status: "ok", detail: file }];
    return [{ name, status: fault.status, detail: `${file}: ${fault.detail}`, fix: setup }];
  } catch (error) {
    const [reason] = messageOf(error).split("\n");
    return [{ name, status: "failed", detail: `${file}: ${reason}`, fix: `Repair that file. ${setup}` }];
  }
}

/** Looks at each host's user-level file and at its file in `folder`. A host that is not installed is passed over. */
export function checkRegistrations(folder: string): Check[] {
  return Object.entries(HOSTS).flatMap(([id, host]): Check[] => {
    const setup = (place: string): string => `Run: mentu-nav setup ${place}--target ${id}`;
    const [userFile, projectFile] = [fileOf(host, undefined), fileOf(host, folder)];
    const checks = [
      ...(userFile ? checkFile(host, userFile, setup("")) : []),
      ...(projectFile && projectFile !== userFile ? checkFile(host, projectFile, setup(". ")) : []),
    ];
    if (checks.length > 0 || !isInstalled(host)) return checks;
    return [{ name: host.name, status: "warning", detail: "installed, but has no entry", fix: setup("") }];
  });
}
