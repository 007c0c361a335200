import { posix } from "node:path";
import { groupBy } from "../../collections.js";
import { folderOf } from "../../workspace/paths.js";
import type { DeclaredRelation, Handle } from "./handle.js";
import { isMarkdown } from "./handle-scan.js";

export interface Relation extends DeclaredRelation {
  readonly resolution: "internal-id" | "internal-path" | "external" | "unresolved-internal" | "unresolved";
  readonly resolvedPath?: string;
  /** Several documents have the target's id, and `resolvedPath` is only the first. */
  readonly ambiguous?: true;
}

const URL_START = /^(?:[a-z][a-z0-9+.-]*:\/\/|(?:mailto|urn|doi|tel):)/i;

const keyOf = (id = ""): string => id.normalize("NFC").toLowerCase();

/** The family of an id such as `DEC-0054`. */
const seriesOf = (id = ""): string | undefined => /^([a-z]+)-\d+$/.exec(keyOf(id))?.[1];

/** Resolves every handle's relations, and turns them round. `paths` holds each file and folder of the repository. */
export function resolveRelations(handles: readonly Handle[], paths: ReadonlySet<string>) {
  const identified = handles.filter((handle) => handle.id).sort((a, b) => Number(b.declaresId) - Number(a.declaresId));
  const byId = groupBy(identified, (handle) => keyOf(handle.id));
  const series = new Set(identified.map((handle) => seriesOf(handle.id)));

  function resolve(from: Handle, relation: DeclaredRelation): Relation {
    const target = relation.target.replace(/^\[\[(.*)\]\]$/, "$1");
    const bare = target.replace(/#.*/, "");
    const [first, second] = byId.get(keyOf(target)) ?? byId.get(keyOf(bare)) ?? [];
    if (first) {
      const ambiguous = second?.declaresId === first.declaresId || undefined;
      return { ...relation, resolution: "internal-id", resolvedPath: first.path, ambiguous };
    }
    if (URL_START.test(target)) return { ...relation, resolution: "external" };
    const starts = bare.startsWith("/") ? ["."] : [folderOf(from.path) || ".", "."];
    const resolvedPath = starts
      .map((start) => posix.join(start, bare).replace(/\/$/, ""))
      .flatMap((path) => [path, path.normalize("NFD"), path.normalize("NFC"), `${path}.md`])
      .find((path) => paths.has(path));
    if (bare && resolvedPath) return { ...relation, resolution: "internal-path", resolvedPath };
    const looksInternal = isMarkdown(bare) || /^\.{0,2}\/|\/[^/]*\.[a-z]\w{0,4}$/.test(bare);
    return { ...relation, resolution: looksInternal ? "unresolved-internal" : "unresolved" };
  }

  const outgoing = new Map(
    handles.map((handle) => [handle, handle.relations.map((relation) => resolve(handle, relation))]),
  );
  const links = [...outgoing].flatMap(([from, relations]) => relations.map((relation) => ({ from, relation })));
  const isDangling = ({ resolution, target }: Relation): boolean =>
    resolution === "unresolved-internal" ||
    (resolution === "unresolved" && seriesOf(target) !== undefined && series.has(seriesOf(target)));
  return {
    outgoing,
    /** The relations, by the path that they point at. */
    incoming: groupBy(links, ({ relation }) => relation.resolvedPath),
    duplicateIds: [...byId.values()]
      .map((group) => group.filter((handle) => handle.declaresId))
      .filter((group) => group.length > 1)
      .map((group) => ({ id: group[0]?.id, paths: group.map((handle) => handle.path) })),
    dangling: links
      .filter(({ relation }) => isDangling(relation))
      .map(({ from, relation }) => ({ path: from.path, type: relation.type, target: relation.target })),
  };
}
