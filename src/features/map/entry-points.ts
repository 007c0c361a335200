// The files that start a program, where no manifest says so.
import { fileKindOf, isPeripheral } from "../../index/file-roles.js";
import type { ListedFile } from "../../workspace/listing.js";
import type { Workspace } from "../../workspace/workspace.js";

const USUAL_NAME =
  /(?:^|\/)(?:main\.(?:go|rs|py|c|cc|cpp|kt|swift|[jt]sx?)|__main__\.py|manage\.py|Program\.cs|(?:Main|\w+Application)\.(?:java|kt)|server\.[jt]s|config\.ru|artisan|public\/index\.php)$/;

/** A library that speaks these protocols has files of the same names, but makes no application in them. */
const GATEWAY_FILE = /(?:^|\/)[aw]sgi\.py$/;
const APPLICATION =
  /^(?:(?:app|application)\b.*=|(?:async )?def app(?:lication)?\(|from \S+ import .*\bapp(?:lication)?\b)/m;

const C_FILE = /\.(?:c|cc|cpp|cxx)$/;
const MAX_C_FILES = 400;
const MAX_C_FILE_BYTES = 1 << 20;
const MAIN_OR_CONDITION = /^[ \t]*#[ \t]*(if|endif)|^(?:int\s+)?main\s*\(/gm;

/** A `main` inside `#if` is a module's self-test. */
function definesMain(text: string): boolean {
  let depth = 0;
  for (const [, directive] of text.matchAll(MAIN_OR_CONDITION)) {
    if (directive) depth += directive === "if" ? 1 : -1;
    else if (depth === 0) return true;
  }
  return false;
}

/** `byContent` has the largest first, since a project's helper programs are small. */
export function findEntryPoints(workspace: Workspace, files: readonly ListedFile[], scope: string) {
  const own = files.filter(({ path }) => !isPeripheral(path.slice(scope.length)));
  const textOf = (path: string): string => workspace.tryReadText(path) ?? "";
  const cFiles = own.filter(
    ({ path, size }) => C_FILE.test(path) && size <= MAX_C_FILE_BYTES && fileKindOf(path) === "source",
  );
  return {
    byName: own
      .map(({ path }) => path)
      .filter((path) => USUAL_NAME.test(path) || (GATEWAY_FILE.test(path) && APPLICATION.test(textOf(path)))),
    byContent: (cFiles.length > MAX_C_FILES ? [] : cFiles)
      .filter(({ path }) => definesMain(textOf(path)))
      .sort((a, b) => b.size - a.size)
      .map(({ path }) => path),
    note: cFiles.length > MAX_C_FILES && "C files were too many to search for main: set scope.",
  };
}
