import { accessSync, constants, statSync } from "node:fs";
import { gitText } from "../../git/run.js";
import { cacheStatus } from "../../index/cache.js";
import { PACKAGE_ROOT } from "../../installation.js";
import type { LanguageId } from "../../workspace/file-set.js";
import { symbolsOf } from "../../languages/symbols.js";
import { nearestExisting } from "../../workspace/containment.js";
import type { CallContext } from "../context.js";
import { attempt, REINSTALL, type Check } from "./check.js";
import { checkRegistrations } from "./registration.js";
import { checkServer } from "./server-check.js";
import { rootIfSet } from "./status.js";

/** An extension and a text that defines `probe`, for each language. */
const GRAMMAR_SAMPLES: Record<LanguageId, readonly [string, string]> = {
  typescript: ["ts", "function probe(): void {}"],
  javascript: ["js", "function probe() {}"],
  python: ["py", "def probe(): pass"],
  go: ["go", "package p\nfunc probe() {}"],
  java: ["java", "class probe {}"],
  php: ["php", "<?php function probe() {}"],
  rust: ["rs", "fn probe() {}"],
  csharp: ["cs", "class probe {}"],
  c: ["c", "void probe(void) {}"],
  cpp: ["cpp", "class probe {};"],
  ruby: ["rb", "def probe\nend"],
  kotlin: ["kt", "fun probe() {}"],
  swift: ["swift", "func probe() {}"],
  bash: ["sh", "probe() { true; }"],
  vue: ["vue", "<script>\nfunction probe() {}\n</script>"],
  sql: ["sql", "CREATE TABLE probe (id INT);"],
};

async function parseSamples(): Promise<string> {
  for (const [language, [extension, text]] of Object.entries(GRAMMAR_SAMPLES)) {
    const { symbols } = await symbolsOf(`sample.${extension}`, `${text}\n`);
    if (!symbols.some((symbol) => symbol.name === "probe"))
      throw new Error(`found no symbol in the ${language} sample`);
  }
  return `read a sample in each of ${Object.keys(GRAMMAR_SAMPLES).length} languages`;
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
    await attempt("grammars", REINSTALL, parseSamples),
    await attempt("cache", "Set XDG_CACHE_HOME to a folder that you can write to.", () =>
      checkCache(root ?? PACKAGE_ROOT),
    ),
    ...(await checkServer()),
    ...checkRegistrations(folder),
  ];
  return { ok: checks.every((check) => check.status !== "failed"), checks };
}
