// What the frameworks share whose routes follow from where files lie.
import { firstOf, groupBy } from "../../../collections.js";
import type { Route, Routing, Term } from "../../../model/framework.js";
import { fileNameOf, folderOf, foldersAbove, joinPath } from "../../../workspace/paths.js";
import { unwrapped } from "../../routes.js";

const SCRIPT_EXTENSIONS = ["js", "mjs", "ts", "mts", "cjs"];

/** A route that a file declares by exporting its handler is placed at that handler, or else at the file's top. */
export const exportedRoute = (file: string, { handler }: Term, route: Omit<Route, "handler" | "at">): Route => ({
  ...route,
  handler,
  at: { file, line: handler.file === file ? (handler.line ?? 1) : 1 },
});

export interface Project {
  readonly folder: string;
  /** Each with its path below the folder. */
  readonly files: readonly { readonly file: string; readonly inner: string }[];
}

/** The wanted projects whose `package.json` matches `dependency`. A file such as `next.config.js` marks one too. */
export function projectsWith(routing: Routing, dependency: RegExp, configuration?: string): Project[] {
  const marks = configuration === undefined ? [] : SCRIPT_EXTENSIONS.map((each) => `${configuration}.${each}`);
  const folders = new Set(
    routing.paths.filter((path) => ["package.json", ...marks].includes(fileNameOf(path))).map(folderOf),
  );
  const isUsing = (folder: string): boolean =>
    marks.some((mark) => routing.has(joinPath(folder, mark))) ||
    dependency.test(routing.read(joinPath(folder, "package.json")));
  const byProject = groupBy(routing.paths, (path) => foldersAbove(path).find((folder) => folders.has(folder)) ?? "");
  return [...byProject]
    .filter(([folder]) => routing.isWanted(joinPath(folder, "app.js")) && isUsing(folder))
    .map(([folder, paths]) => ({
      folder,
      files: paths.map((file) => ({ file, inner: folder === "" ? file : file.slice(folder.length + 1) })),
    }));
}

/** The object that a configuration file exports, also through wrappers such as `defineConfig(…)` or from a function. */
export function configurationOf(routing: Routing, folder: string, stem: string): Term | undefined {
  const objectIn = (exported: Term): Term | undefined =>
    firstOf(unwrapped(exported), (term) => (term.entries.length > 0 ? term : undefined));
  const file = SCRIPT_EXTENSIONS.map((each) => joinPath(folder, `${stem}.${each}`)).find((path) => routing.has(path));
  const exported = file === undefined ? [] : unwrapped(routing.file(file).get("default"));
  return firstOf(exported, (term) => objectIn(term.declaration?.is === "function" ? term.call() : term));
}
