// Counts a repository's files by language, with next to no reading.
import { groupBy, tally, type NamedCount } from "../../collections.js";
import { languageIdOf } from "../../languages/catalog.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isMarkdown } from "../handles/handle-scan.js";

const ASSET = /\.(?:png|jpe?g|gif|webp|avif|ico|svg|woff2?|[ot]tf|eot|mp[34]|pdf|zip|gz|jar)$/i;
const SAMPLE_SIZE = 9;

const extensionOf = (path: string): string => /[^/]\.([a-z]\w{0,9})$/i.exec(path)?.[1]?.toLowerCase() ?? "";

/** Some extensions do not tell the language, as `.h` does not. Such files count as most of an even sample do. */
function languageOfAll(workspace: Workspace, paths: readonly string[]): string {
  const step = Math.ceil(paths.length / SAMPLE_SIZE);
  const sample = paths.filter((_, at) => at % step === 0);
  return tally(sample.map((path) => languageIdOf(path, () => workspace.tryReadText(path)) ?? "other"))[0]!.name;
}

export function countLanguages(workspace: Workspace, paths: readonly string[]): NamedCount[] {
  const alike = groupBy(
    paths.filter((path) => !ASSET.test(path)),
    (path) => `${languageIdOf(path)} ${extensionOf(path)}`,
  );
  const names = [...alike.values()].flatMap((group) => {
    const first = group[0]!;
    const name = languageIdOf(first)
      ? languageOfAll(workspace, group)
      : isMarkdown(first)
        ? "markdown"
        : extensionOf(first);
    return name === "" ? [] : group.map(() => name);
  });
  return tally(names);
}
