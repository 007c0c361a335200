// The folders that a project's own settings put on `sys.path`, or install under a package's name.
import { parse } from "smol-toml";
import { parseIni } from "../../text/ini.js";
import { asFields, asList, asText, asTexts, textsWithin, valueAt, type Fields } from "../../text/values.js";
import { folderOf, joinPath } from "../../workspace/paths.js";
import { manifestReader, type ProjectFiles } from "../project-files.js";

export const PROJECT_FILE = /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|\.?pytest\.(?:ini|toml)|tox\.ini)$/;

/** A folder that holds the package `name`. With an empty name, it is on the search path. */
export interface PackageFolder {
  readonly name: string;
  readonly folder: string;
}

const PYTEST_SECTIONS = ["pytest", "tool:pytest", "tool.pytest", "tool.pytest.ini_options"];

/** Options of `pyproject.toml` whose texts are on the search path. */
const FOLDER_OPTIONS = [
  "tool.setuptools.packages.find.where",
  "tool.pdm.build.package-dir",
  "tool.maturin.python-source",
  "tool.uv.build-backend.module-root",
  "tool.pyright.extraPaths",
];

/** pytest splits a text as a shell does. */
function pytestFolders(manifest: Fields): string[] {
  return PYTEST_SECTIONS.flatMap((section) => {
    const value = valueAt(manifest, `${section}.pythonpath`);
    const words = asText(value)?.match(/"[^"]*"|'[^']*'|\S+/g);
    return words?.map((word) => word.replace(/^["']|["']$/g, "")) ?? asTexts(value);
  });
}

/** Each entry is a package's name and its folder. */
const settings = (searched: unknown, named: readonly (readonly unknown[])[]): Fields => ({
  entries: [...textsWithin(searched).map((folder) => ["", folder]), ...named],
});

const tomlAt = manifestReader((text) => {
  const manifest = parse(text);
  const hatch = ["build", "build.targets.wheel"].map((table) => asFields(valueAt(manifest, `tool.hatch.${table}`)));
  const searched = [
    pytestFolders(manifest),
    FOLDER_OPTIONS.map((option) => valueAt(manifest, option)),
    asList(valueAt(manifest, "tool.poetry.packages")).map((entry) => asFields(entry).from),
    hatch.map(({ sources, packages }) => [asList(sources), asTexts(packages).map(folderOf)]),
  ];
  return settings(searched, [
    ...Object.entries(asFields(valueAt(manifest, "tool.setuptools.package-dir"))),
    ...hatch.flatMap(({ sources }) => Object.entries(asFields(sources)).map((entry) => entry.reverse())),
  ]);
});

const iniAt = manifestReader((text) => {
  const manifest = parseIni(text);
  const pairs = asText(valueAt(manifest, "options.package_dir"))?.split(/[\n,]/) ?? [];
  return settings(
    [pytestFolders(manifest), asText(asFields(manifest["options.packages.find"]).where)?.trim()],
    pairs.map((pair) => pair.split("=").map((side) => side.trim())),
  );
});

/** `setup.py` is a program, of which only a literal is read. */
const scriptAt = manifestReader((text) => {
  const pairs = /\bpackage_dir\s*=\s*\{([^}]*)/.exec(text)?.[1]?.matchAll(/["']([\w.]*)["']\s*:\s*["']([^"']*)/g);
  return settings(
    [],
    Array.from(pairs ?? [], (pair) => pair.slice(1)),
  );
});

export function foldersSetBy(project: ProjectFiles, path: string): PackageFolder[] {
  const read = path.endsWith(".toml") ? tomlAt : path.endsWith(".py") ? scriptAt : iniAt;
  return asList(read(project, path)?.entries)
    .map(asTexts)
    .flatMap(([name = "", folder]) =>
      folder === undefined ? [] : { name, folder: project.throughLinks(joinPath(folderOf(path), folder)) },
    );
}
