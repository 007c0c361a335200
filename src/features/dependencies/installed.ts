// Where package managers put the dependencies of a repository.
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { directivesIn } from "../../languages/go/go-mod.js";
import type { Listing } from "../../workspace/listing.js";
import { fileNameOf, folderOf, pathWithin } from "../../workspace/paths.js";
import { Workspace } from "../../workspace/workspace.js";

export interface Installed {
  /** Its own name first, then others that a user may know it by. */
  readonly names: readonly string[];
  readonly version?: string;
  /** Absolute, and spelt as the project reaches it: through pnpm's links. */
  readonly folder: string;
  /** The entries that are this package's, where it shares the folder with others. */
  readonly entries?: readonly string[];
  /** The package manager's cache, where it lies in one. */
  readonly cache?: string;
}

export interface Project {
  readonly workspace: Workspace;
  readonly listing: Listing;
  /** Whether a folder lies in a root that the user allowed. No other is looked into. */
  readonly isAllowed: (folder: string) => boolean;
}

function entriesOf({ isAllowed }: Project, folder: string): string[] {
  try {
    return isAllowed(folder) ? readdirSync(folder).sort() : [];
  } catch {
    return [];
  }
}

/** The paths of the files with one of these names, the shallowest first. */
const pathsNamed = ({ listing }: Project, ...names: string[]): string[] =>
  listing.files
    .flatMap(({ path }) => (names.includes(fileNameOf(path)) ? path : []))
    .sort((a, b) => a.split("/").length - b.split("/").length);

/** The root, and each folder with one of these manifests. */
const foldersWith = (project: Project, ...manifests: string[]): string[] =>
  [...new Set(["", ...pathsNamed(project, ...manifests).map(folderOf)])].map((path) =>
    project.workspace.absolute(path),
  );

/** What is directly in `folder`, where the entries that pass `isGroup` are owners that hold packages. */
function packagesIn(project: Project, folder: string, isGroup: (name: string) => boolean): Installed[] {
  return entriesOf(project, folder)
    .filter((name) => !name.startsWith("."))
    .flatMap((name) =>
      isGroup(name) ? entriesOf(project, join(folder, name)).map((inner) => `${name}/${inner}`) : name,
    )
    .map((name) => ({ names: [name], folder: join(folder, name) }));
}

function npm(project: Project): Installed[] {
  const folders = foldersWith(project, "package.json").map((folder) => join(folder, "node_modules"));
  const direct = folders.flatMap((folder) => packagesIn(project, folder, (name) => name.startsWith("@")));
  // pnpm links only the direct dependencies. Its store has a folder `NAME@VERSION` for each of the rest.
  const stored = folders.flatMap((folder) =>
    entriesOf(project, join(folder, ".pnpm")).flatMap((entry): Installed[] => {
      const [, written, version] = /^(@?[^@]+)@([^_(]+)/.exec(entry) ?? [];
      const name = written?.replace("+", "/");
      return name ? [{ names: [name], version, folder: join(folder, ".pnpm", entry, "node_modules", name) }] : [];
    }),
  );
  return [...direct, ...stored];
}

function inSitePackages(project: Project, site: string): Installed[] {
  const entries = entriesOf(project, site);
  const asInstalled = (names: string[], own: string[], version?: string): Installed => {
    const [only = "", another] = own;
    const isPackage = another === undefined && !only.endsWith(".py");
    return isPackage ? { names, version, folder: join(site, only) } : { names, version, folder: site, entries: own };
  };
  const modules = entries.filter((name) => /^(?!__pycache__)\w+(?:\.py)?$/.test(name));
  const distributions = entries.flatMap((entry) => {
    const [, name, version] = /^(.+?)-(\d.*)\.dist-info$/.exec(entry) ?? [];
    const record = name ? new Workspace(site).tryReadText(`${entry}/RECORD`) : undefined;
    const tops = new Set(record?.match(/^[^/,\n]+/gm));
    const own = modules.filter((module) => tops.has(module) || module.replace(/\.py$/, "") === name?.toLowerCase());
    return name && own.length > 0 ? [asInstalled([name], own, version)] : [];
  });
  return [...distributions, ...modules.map((module) => asInstalled([module.replace(/\.py$/, "")], [module]))];
}

function python(project: Project): Installed[] {
  const { workspace, listing } = project;
  const ignored = listing.skipped.flatMap(({ path, reason }) =>
    reason === "ignored" && !/.\.\w+$/.test(fileNameOf(path)) ? path : [],
  );
  const environments = [...ignored, ...pathsNamed(project, "pyvenv.cfg").map(folderOf)]
    .filter((path) => !/(?:^|\/)(?:node_modules|__pycache__)$/.test(path))
    .map((path) => workspace.absolute(path))
    .concat(process.env.VIRTUAL_ENV ?? []);
  return [...new Set(environments)]
    .flatMap((folder) => [
      join(folder, "Lib"),
      ...entriesOf(project, join(folder, "lib")).map((name) => join(folder, "lib", name)),
    ])
    .flatMap((lib) => inSitePackages(project, join(lib, "site-packages")));
}

/** A Go module is also known by its last element, without its major version. */
const goNames = (module: string): string[] => [module, fileNameOf(module.replace(/[/.]v\d+$/, ""))];

function go(project: Project): Installed[] {
  const { workspace } = project;
  const { GOMODCACHE, GOPATH } = process.env;
  const cache = GOMODCACHE || join(GOPATH?.split(delimiter)[0] || join(homedir(), "go"), "pkg", "mod");
  return pathsNamed(project, "go.mod").flatMap((manifest) => {
    const { require = [], replace = [] } = directivesIn(workspace.tryReadText(manifest) ?? "");
    const home = workspace.absolute(folderOf(manifest));
    return require.map(([module = "", required]) => {
      const replacement = replace.find(([name, only]) => name === module && (only === "=>" || only === required));
      const [source = module, version = required] = replacement?.slice(replacement.indexOf("=>") + 1) ?? [];
      const [names, vendored] = [goNames(module), join(home, "vendor", module)];
      if (entriesOf(project, vendored).length > 0) return { names, version, folder: vendored };
      if (source.startsWith(".")) return { names, version, folder: join(home, source) };
      // The cache writes a capital as `!` and its small letter.
      const escaped = `${source}@${version}`.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`);
      return { names, version, folder: join(cache, escaped), cache };
    });
  });
}

function cargo(project: Project): Installed[] {
  const registries = join(process.env.CARGO_HOME || join(homedir(), ".cargo"), "registry", "src");
  const allowed = entriesOf(project, registries).map((name) => join(registries, name));
  const crates = allowed.map((registry) => ({ registry, names: new Set(entriesOf(project, registry)) }));
  // A library often ignores its lockfile.
  const locks = pathsNamed(project, "Cargo.toml").map((manifest) => manifest.replace(/toml$/, "lock"));
  return locks.flatMap((lock) => {
    const text = project.workspace.tryReadText(lock) ?? "";
    return Array.from(
      text.matchAll(/^name = "([\w-]+)"\nversion = "([\w.+-]+)"\nsource = "(?:registry|sparse)\+/gm),
      ([, name = "", version]) => {
        const { registry = registries } = crates.find(({ names }) => names.has(`${name}-${version}`)) ?? {};
        return { names: [name], version, folder: join(registry, `${name}-${version}`), cache: registries };
      },
    );
  });
}

/** Composer's `OWNER/NAME`, Bundler's gems, and the plain folders of Cargo and of copies made by hand. */
function vendored(project: Project): Installed[] {
  return foldersWith(project, "composer.json", "Cargo.toml", "Gemfile").flatMap((home) => {
    const vendor = join(home, "vendor");
    const rubies = join(vendor, "bundle", "ruby");
    const gems = entriesOf(project, rubies).flatMap((ruby) =>
      packagesIn(project, join(rubies, ruby, "gems"), () => false),
    );
    const owned = packagesIn(project, vendor, () => true).filter(({ folder }) =>
      entriesOf(project, folder).includes("composer.json"),
    );
    return [
      ...gems.map(({ names: [name = ""], folder }) => ({ names: [name.replace(/-\d.*/, "")], folder })),
      ...owned.map(({ names: [name = ""], folder }) => ({ names: [name, fileNameOf(name)], folder })),
      // `cargo vendor` adds the version to a folder's name where it has several of a crate.
      ...packagesIn(project, vendor, () => false).map(({ names: [written = ""], folder }) => {
        const [, name = written, version] = /^(.+?)-(\d+\.\d+\.\d.*)$/.exec(written) ?? [];
        return { names: [name], version, folder };
      }),
    ];
  });
}

/** Every dependency, the likeliest copy of each first. One in a cache that may not be read is listed where it should be. */
export function installedIn(project: Project): Installed[] {
  const isInside = ({ folder }: Installed): number => Number(pathWithin(project.workspace.root, folder) !== undefined);
  return [npm, python, go, vendored, cargo]
    .flatMap((manager) => manager(project))
    .sort((a, b) => isInside(b) - isInside(a));
}
