import { accessSync, constants, statSync } from "node:fs";
import { gitText } from "../../git/run.js";
import { cacheStatus } from "../../index/cache.js";
import { PACKAGE_ROOT } from "../../installation.js";
import { LANGUAGES } from "../../languages/catalog.js";
import { startParser } from "../../syntax/instance.js";
import { readTree } from "../../syntax/parser.js";
import { nearestExisting } from "../../workspace/containment.js";
import type { CallContext } from "../context.js";
import { attempt, REINSTALL, type Check } from "./check.js";
import { checkRegistrations } from "./registration.js";
import { checkServer } from "./server-check.js";
import { rootIfSet } from "./status.js";

async function loadGrammars(): Promise<string> {
  await startParser();
  for (const language of LANGUAGES) {
    const { grammar } = await language.grammar();
    if ("input" in grammar && readTree(grammar.input("", ""), () => true).value !== true)
      throw new Error(`the ${language.id} grammar did not parse`);
  }
  return `loaded those of ${LANGUAGES.length} languages`;
}

function checkGit(root: string): Check {
  const version = gitText(root, ["--version"])?.trim();
  if (version) return { name: "git", status: "ok", detail: version };
  return {
    name: "git",
    status: "warning",
    detail: "not found, so impact cannot run",
    fix: "Install git, or put it on PATH.",
  };
}

function checkCache(root: string): string {
  const { enabled, reason, folder } = cacheStatus(root);
  if (!enabled) return `off (${reason})`;
  const existing = nearestExisting(folder);
  if (!statSync(existing).isDirectory()) throw new Error(`${existing} is not a folder`);
  accessSync(existing, constants.W_OK);
  return `${folder} can be written`;
}

/** `root` is undefined outside a project. */
export async function runDoctor(context: CallContext) {
  const root = rootIfSet(context);
  const folder = root ?? process.cwd();
  const checks: Check[] = [
    checkGit(folder),
    await attempt("grammars", REINSTALL, loadGrammars),
    await attempt("cache", "Set XDG_CACHE_HOME to a folder that you can write to.", () =>
      checkCache(root ?? PACKAGE_ROOT),
    ),
    ...(await checkServer()),
    ...checkRegistrations(folder),
  ];
  return { ok: checks.every((check) => check.status !== "failed"), checks };
}
