// The packages, entry points and commands of a repository.
import { isPeripheral } from "../../index/file-roles.js";
import { fileNameOf, folderOf, foldersAbove, joinPath } from "../../workspace/paths.js";
import { clip, plural } from "../../text/lines.js";
import type { Workspace } from "../../workspace/workspace.js";
import { readManifest } from "./manifests.js";

const MAX_MANIFESTS_READ = 400;
const FIRST_COMMANDS = 4;

/** A script that stands in for a manifest's task, as in `scripts/test`. */
const TASK_SCRIPT = /^(?:scripts?\/|bin\/)?(?:run[_-]?)?(?:tests?|build|lint|check)(?:\.sh)?$/;

export interface Package {
  readonly name: string;
  readonly path: string;
}

export interface Command {
  readonly run: string;
  /** The folder to run it in, where that is not the root. */
  readonly in?: string;
}

/** A manifest names built files, but the reader wants their source. */
function spellingsOf(entry: string): string[] {
  const stem = entry.replace(/^(?:\.\/)?(?:(?:dist|build|out|lib)\/(?:(?:esm|cjs)\/)?)?/, "").replace(/\.[cm]?js$/, "");
  const sources = ["ts", "tsx", "js"].flatMap((extension) => [`src/${stem}.${extension}`, `${stem}.${extension}`]);
  return [entry, `src/${entry}`, ...sources];
}

/** `manifests` come most important first, and the lists returned keep that order. */
export function describeProject(
  workspace: Workspace,
  allPaths: ReadonlySet<string>,
  manifests: readonly string[],
  paths: readonly string[],
) {
  const packages = new Map<string, Package>();
  const entryPoints: string[] = [];
  const commands = new Map<string, { command: Command; isEveryday: boolean }>();
  const unreadable: string[] = [];
  for (const manifest of manifests.slice(0, MAX_MANIFESTS_READ)) {
    const folder = folderOf(manifest);
    const text = workspace.tryReadText(manifest);
    const has = (name: string): boolean => foldersAbove(manifest).some((above) => allPaths.has(joinPath(above, name)));
    const declared = text === undefined ? undefined : readManifest(manifest, text, has);
    if (!declared) unreadable.push(manifest);
    if (declared?.name !== undefined && !packages.has(folder)) {
      packages.set(folder, {
        name: clip(declared.name || fileNameOf(folder || workspace.root), 80),
        path: folder || ".",
      });
    }
    if (isPeripheral(manifest) && manifest !== manifests[0]) continue;
    for (const entry of declared?.entryPoints ?? []) {
      const found = spellingsOf(entry)
        .map((path) => joinPath(folder, path))
        .find((path) => allPaths.has(path));
      if (found) entryPoints.push(found);
    }
    // A command is listed once, for the outermost folder that declares it.
    declared?.commands?.forEach((run, at) => {
      if (!commands.has(run))
        commands.set(run, { command: { run, in: folder || undefined }, isEveryday: at < FIRST_COMMANDS });
    });
  }
  for (const path of paths.filter((each) => TASK_SCRIPT.test(each)))
    commands.set(path, { command: { run: `./${path}` }, isEveryday: true });
  return {
    packages: [...packages.values()],
    declaredEntryPoints: entryPoints,
    commands: [...commands.values()]
      .sort((a, b) => Number(b.isEveryday) - Number(a.isEveryday))
      .map(({ command }) => command),
    notes: [
      unreadable.length > 0 &&
        `Could not parse ${plural(unreadable.length, "manifest")}, such as ${clip(unreadable[0] ?? "", 80)}.`,
      manifests.length > MAX_MANIFESTS_READ && `Read only the outermost ${MAX_MANIFESTS_READ} manifests.`,
    ],
  };
}
