// The folders that a project's own settings put on `sys.path`.
import { parse } from "smol-toml";
import { asFields, asList, textsWithin, valueAt } from "../../text/values.js";
import { folderOf, joinPath } from "../../workspace/paths.js";
import { manifestReader, type ProjectFiles } from "../project-files.js";
import { captures } from "../../resolve/scans.js";

export const PROJECT_FILE = /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|\.?pytest\.(?:ini|toml)|tox\.ini)$/;

/** Options of `pyproject.toml` whose texts are such folders. */
const FOLDER_OPTIONS = [
  "pytest.pythonpath",
  "tool.pytest.pythonpath",
  "tool.pytest.ini_options.pythonpath",
  "tool.setuptools.packages.find.where",
  "tool.hatch.build.sources",
  "tool.hatch.build.targets.wheel.sources",
  "tool.pdm.build.package-dir",
  "tool.maturin.python-source",
  "tool.uv.build-backend.module-root",
  "tool.pyright.extraPaths",
];

const tomlAt = manifestReader((text) => {
  const manifest = parse(text);
  const folders = textsWithin([
    FOLDER_OPTIONS.map((option) => valueAt(manifest, option)),
    asFields(valueAt(manifest, "tool.setuptools.package-dir"))[""],
    asList(valueAt(manifest, "tool.poetry.packages")).map((entry) => asFields(entry).from),
    textsWithin(valueAt(manifest, "tool.hatch.build.targets.wheel.packages")).map(folderOf),
  ]);
  return { folders };
});

/** In the format of `configparser`, a value goes on over the indented lines below it. `setup.py` has it in a literal. */
const OPTION =
  /^(?:pythonpath|where)[ \t]*[=:](.*(?:\n[ \t]+\S.*)*)|\bpackage_dir\s*=\s*(?:=|\{\s*["']{2}\s*:)\s*["']?([\w./-]+)/gm;

const settingsAt = manifestReader((text) => ({
  folders: captures(text, OPTION).flatMap((value) => value.match(/[^\s"',]+/g) ?? []),
}));

export const foldersSetBy = (project: ProjectFiles, path: string): string[] =>
  textsWithin((path.endsWith(".toml") ? tomlAt : settingsAt)(project, path)).map((folder) =>
    project.throughLinks(joinPath(folderOf(path), folder)),
  );
