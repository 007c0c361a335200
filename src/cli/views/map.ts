import type { NamedCount } from "../../collections.js";
import type { map } from "../../operations/commands/map.js";
import type { ResultOf } from "../../operations/operation.js";
import { plural } from "../../text/lines.js";
import { barChart, closingNotes, countedSection } from "../layout.js";
import { bold, dim, folded, place, table, verbatim, warning, wrapped, type Line, type View } from "../screen.js";

/** Folded rather than wrapped, so that a name stays with its count. */
const counted = (counts: readonly NamedCount[]): Line[] =>
  counts.length > 0
    ? [
        folded(
          "  ",
          "  ",
          ...counts.flatMap(({ name, count }, at) => [`${name} ${count}${at < counts.length - 1 ? "," : ""}`, " "]),
        ),
      ]
    : [];

const listed = (paths: readonly string[]): Line[] =>
  paths.length > 0 ? [wrapped("  ", ...paths.flatMap((path) => [place(path), "  "]))] : [];

const view: View<ResultOf<typeof map>> = ({ repository, inventory, omitted, notes }, { width }) => {
  const { root, gitHead, branch, dirty, gitProblem } = repository;
  const git =
    dirty === null
      ? [gitProblem ? "git state unknown" : "not in git"]
      : [branch ?? "detached", gitHead?.slice(0, 8) ?? "no commits", dirty ? "uncommitted changes" : "clean"];
  const part = (title: string, name: keyof typeof omitted, lines: Line[]): Line[] =>
    countedSection(title, lines, omitted[name]);
  return [
    verbatim(bold(root)),
    wrapped(dim([plural(inventory.fileCount, "file"), ...git].join(", "))),
    ...(gitProblem ? [warning(gitProblem)] : []),
    ...part("Languages", "languages", counted(inventory.languages)),
    ...part("Folders", "topLevel", barChart(inventory.topLevel, width)),
    ...part("Packages", "packages", table(inventory.packages.map(({ name, path }) => [name, dim(path)]))),
    ...part(
      "Commands",
      "commands",
      inventory.commands.map((command) => verbatim(`  ${command.run}`, command.in && dim(`  # in ${command.in}`))),
    ),
    ...part("Entry points", "entryPoints", listed(inventory.entryPoints)),
    ...part(
      "Most depended on",
      "keyFiles",
      table(
        inventory.keyFiles.map(({ path, usedBy, symbols }) => [dim(String(usedBy)), place(path), symbols.join(", ")]),
      ),
    ),
    ...part("Instructions", "instructions", listed(inventory.instructions)),
    ...part("Manifests", "manifests", listed(inventory.manifests)),
    ...part(
      "Contracts",
      "contracts",
      table(inventory.contracts.map(({ path, kind = "" }) => [place(path), dim(kind)])),
    ),
    ...part("Typed documents", "typedDocuments", counted(inventory.typedDocuments)),
    ...part("Nested repositories", "nestedRepositories", listed(inventory.nestedRepositories)),
    ...closingNotes(notes),
  ];
};

export default view;
