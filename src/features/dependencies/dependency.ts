// A request about a dependency is an ordinary request about another root. `installed.ts` lists the candidates, and the
// code here picks one, runs the request there, and spells its paths as the project reaches them.
import { existsSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { present } from "../../collections.js";
import { NavigatorError } from "../../errors.js";
import { closest } from "../../text/closest.js";
import { clip, firstFew } from "../../text/lines.js";
import { asText, isFields, tryParseJson, valueAt } from "../../text/values.js";
import { fileNameOf, pathWithin, withSlashes } from "../../workspace/paths.js";
import type { CallContext } from "../context.js";
import { installedIn, type Installed } from "./installed.js";

export interface Located {
  readonly dependency?: string;
  readonly path?: string;
  readonly scope?: readonly string[];
}

type Run<Input, Result> = (input: Input, context: CallContext) => Promise<Result>;

const HOW_TO_ALLOW: Record<CallContext["frontEnd"], (folder: string) => string> = {
  cli: (folder) => `Add --allow-root ${folder}.`,
  mcp: (folder) => `The person who runs the server can add --workspace-root ${folder}, after the project's own.`,
  library: (folder) => `Add ${folder} to otherRoots.`,
};

/** Python and Cargo take `-` and `_` for one, in any case. */
const keyOf = (name: string): string => name.toLowerCase().replace(/[_.]/g, "-");

const realOf = (folder: string): string => (existsSync(folder) ? realpathSync.native(folder) : folder);

function versionOf({ version, folder }: Installed, context: CallContext): string | undefined {
  const manifest = (name: string): string => context.workspace().tryReadText(`${folder}/${name}`) ?? "";
  return (
    version ??
    asText(valueAt(tryParseJson(manifest("package.json")), "version")) ??
    /^version = "(.+)"/m.exec(manifest("Cargo.toml"))?.[1]
  );
}

/** An import may name a folder inside a package, as `zod/v3` and `google.protobuf` do. For any other end, the package stands. */
function partsNamed(name: string, all: readonly Installed[]): Installed[] {
  const found = all.flatMap((each) => {
    const own = each.names.find((own) => /^[/.]\w[\w/.-]*$/.test(name.startsWith(own) ? name.slice(own.length) : ""));
    if (own === undefined || name.includes("..")) return [];
    const rest = name.slice(own.length + 1);
    const folder = join(each.folder, name[own.length] === "." ? rest.replaceAll(".", "/") : rest);
    const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
    return [{ length: own.length, part: isFolder ? { ...each, folder, entries: undefined } : each }];
  });
  return found.sort((a, b) => b.length - a.length).map(({ part }) => part);
}

async function findDependency(wanted: string, context: CallContext): Promise<{ chosen: Installed; notes: string[] }> {
  const roots = context.allowedRoots();
  const isAllowed = (folder: string): boolean => roots.some((root) => pathWithin(root, realOf(folder)) !== undefined);
  const all = installedIn({ workspace: context.workspace(), listing: await context.listing(), isAllowed });
  const [, name = wanted, version] = /^(.+)@(v?\d.*)$/.exec(wanted) ?? [];
  const matching = [(each: string) => each === name, (each: string) => keyOf(each) === keyOf(name)]
    .map((isMeant) => all.filter(({ names }) => names.some(isMeant)))
    .find((found) => found.length > 0);
  const copies = (matching ?? partsNamed(name, all)).map((each) => ({ ...each, version: versionOf(each, context) }));
  const describe = ({ names, version }: Installed): string => `${names[0]}${version ? `@${version}` : ""}`;
  const chosen = copies.find(
    (each) => version === undefined || each.version?.replace(/^v/, "") === version.replace(/^v/, ""),
  );
  if (!chosen) {
    const names = [...new Set(all.flatMap((each) => each.names))];
    const near = new Set([
      ...copies.map(describe),
      ...closest(name, names),
      ...names.filter((each) => each.includes(name)),
    ]);
    const next = near.size > 0 ? `Closest: ${firstFew([...near], 5)}.` : "Install the project's dependencies first.";
    const outside =
      process.env.VIRTUAL_ENV && !isAllowed(process.env.VIRTUAL_ENV) ? process.env.VIRTUAL_ENV : undefined;
    const hint = outside
      ? ` The active Python environment was not read. ${HOW_TO_ALLOW[context.frontEnd](outside)}`
      : "";
    throw new NavigatorError("FILE_NOT_FOUND", `No installed dependency "${clip(wanted, 80)}". ${next}${hint}`);
  }
  if (!isAllowed(chosen.folder)) {
    const folder = chosen.cache ?? realOf(chosen.folder);
    const advice = HOW_TO_ALLOW[context.frontEnd](folder);
    throw new NavigatorError("PATH_OUTSIDE_WORKSPACE", `${describe(chosen)} lies outside the allowed roots. ${advice}`);
  }
  if (!existsSync(chosen.folder))
    throw new NavigatorError(
      "FILE_NOT_FOUND",
      `${describe(chosen)} is not at ${chosen.folder}. Download the project's dependencies first.`,
    );
  const others = copies.filter((each) => each.version && describe(each) !== describe(chosen)).map(describe);
  const types = `@types/${name.replace(/^@(.+)\//, "$1__")}`;
  const notes = [
    others.length > 0 &&
      `This is ${chosen.version ?? "the nearest copy"}. Also installed: ${firstFew([...new Set(others)])}.`,
    all.some(({ names }) => names[0] === types) && `Its types are in the dependency ${types}.`,
  ];
  return { chosen, notes: present(notes) };
}

/** A copy of a result with `prefix` before each of its paths. */
function withPrefix<Result>(result: Result, prefix: string): Result {
  const respell = (path: string): string => (path === "." ? prefix : `${prefix}/${path}`);
  function copy(value: unknown, key?: string): unknown {
    if (typeof value === "string") return key === "path" || key === "resolvedPath" ? respell(value) : value;
    if (Array.isArray(value)) return value.map((item) => copy(item));
    if (!isFields(value) || key === "frontmatter") return value;
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, copy(each, name)]));
  }
  return copy(result) as Result;
}

function withNote<Result extends object>(result: Result, note: string): Result {
  if ("summary" in result) return { ...result, summary: `${String(result.summary)} ${note}` };
  if ("diagnostics" in result) return { ...result, diagnostics: withNote(result.diagnostics as object, note) };
  return "notes" in result ? { ...result, notes: [...(result.notes as string[]), note] } : result;
}

/** Runs a request in `folder`. It takes a path from the project's root or from that folder, and gives the former. */
async function runIn<Input extends Located, Result>(
  { folder, entries }: Pick<Installed, "folder" | "entries">,
  input: Input,
  context: CallContext,
  run: Run<Input, Result>,
): Promise<Result> {
  const prefix = pathWithin(context.workspace().root, folder) ?? withSlashes(folder);
  const inside = (path: string): string =>
    `${path}/`.startsWith(`${prefix}/`) ? `.${path.slice(prefix.length)}` : path;
  const paths = {
    ...(input.path && { path: inside(input.path) }),
    ...(input.scope && { scope: input.scope.map(inside) }),
  };
  return withPrefix(await run({ ...input, ...paths }, context.within(folder, entries)), prefix);
}

/** Runs a request in its `dependency`, or else in the allowed root that holds its absolute `path`. */
export async function runElsewhere<Input extends Located, Result extends object>(
  input: Input,
  context: CallContext,
  run: Run<Input, Result>,
): Promise<Result> {
  const { dependency, path = "" } = input;
  if (dependency === undefined) {
    const own = context.workspace().root;
    const folder = [own, ...context.allowedRoots()].find((root) => pathWithin(root, path) !== undefined) ?? own;
    return folder === own ? run(input, context) : runIn({ folder }, input, context, run);
  }
  const { chosen, notes } = await findDependency(dependency, context);
  return notes.reduce(withNote, await runIn(chosen, input, context, run));
}

/** The file that says what a package offers. */
export async function entryFileOf(context: CallContext): Promise<string> {
  const workspace = context.workspace();
  const paths = (await context.listing()).files.map(({ path }) => path);
  const manifest = tryParseJson(workspace.tryReadText("package.json") ?? "");
  const declared = ["types", "typings", "main", "module"].map((key) => asText(valueAt(manifest, key)));
  const exported = JSON.stringify(valueAt(manifest, "exports") ?? "").match(/(?<=")\.\/[^"*]+\.[cm]?[jt]s(?=")/g) ?? [];
  const own = fileNameOf(withSlashes(workspace.root)).replace(/@.*/, "");
  const stems = [...declared, ...exported, "index"].flatMap((path) => path?.replace(/^\.\//, "") ?? []);
  const candidates = [
    ...stems.flatMap((stem) => [stem.replace(/(?:\.([cm]?)js)?$/, ".d.$1ts"), stem, `${stem}.js`, `${stem}/index.js`]),
    ...["__init__.py", "src/lib.rs", "lib.rs", `${own}.go`, `lib/${own.replace(/-\d.*/, "")}.rb`],
    // A distribution may hold several packages, of which one that starts with `_` is private.
    ...paths.filter((path) => /^[^_/][^/]*\/__init__\.py$/.test(path)),
  ];
  const entry = paths.length === 1 ? paths[0] : candidates.find((path) => paths.includes(path));
  if (entry) return entry;
  const shallowest = paths.toSorted((a, b) => a.split("/").length - b.split("/").length);
  throw new NavigatorError(
    "INVALID_INPUT",
    `It has no one entry file. Give the path of one: ${firstFew(shallowest, 20)}.`,
  );
}
