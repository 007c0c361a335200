// A `Handle` is a document's frontmatter: its id, its type and its relations to others. `handle-scan.ts` collects them,
// `handle-ranking.ts` orders them for a query, and `relations.ts` follows their links both ways.
import { present } from "../../collections.js";
import { plural } from "../../text/lines.js";
import type { Listing } from "../../workspace/listing.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Handle } from "./handle.js";
import { rankHandles, type RankedHandle } from "./handle-ranking.js";
import { scanHandles } from "./handle-scan.js";
import { resolveRelations, type Relation } from "./relations.js";

export interface HandlesRequest {
  readonly query?: string;
  readonly limit: number;
  readonly maxFiles?: number;
}

export interface Pointer extends Omit<Handle, "relations" | "declaresId"> {
  readonly relations: readonly Relation[];
  /** The documents whose relations lead here. */
  readonly referencedBy: readonly { readonly type: string; readonly path: string; readonly id?: string }[];
  /** Frontmatter is a claim about the document: read the document before relying on it. */
  readonly requiresHydration: true;
  readonly score: number;
  readonly why: string;
}

export function findHandles(workspace: Workspace, listing: Listing, { query, limit, maxFiles }: HandlesRequest) {
  const { handles, invalid, scannedCount, unscannedCount } = scanHandles(workspace, listing.files, maxFiles);
  const paths = new Set([...listing.files.map((file) => file.path), ...listing.folders]);
  const { outgoing, incoming, duplicateIds, dangling } = resolveRelations(handles, paths);
  const linksTo = ({ path }: Handle) => incoming.get(path) ?? [];
  const byLinks = (): RankedHandle[] =>
    handles
      .map((handle) => ({ handle, score: linksTo(handle).length }))
      .map((each) => ({ ...each, why: each.score > 0 ? `${plural(each.score, "relation")} to it` : "has frontmatter" }))
      .sort((a, b) => b.score - a.score);
  const ranked = query === undefined ? byLinks() : rankHandles(handles, query);
  const pointers = ranked.slice(0, limit).map(({ handle, score, why }): Pointer => {
    const { path, id, title, type, scope, summary, status, updated, tags } = handle;
    return {
      ...{ path, id, title, type, scope, summary, status, updated, tags },
      relations: outgoing.get(handle) ?? [],
      referencedBy: linksTo(handle).map(({ from, relation }) => ({
        type: relation.type,
        path: from.path,
        id: from.id,
      })),
      requiresHydration: true,
      score,
      why,
    };
  });
  const notes = [
    unscannedCount > 0 &&
      `Did not read ${plural(unscannedCount, "document")}, so a relation may only seem to dangle. Raise maxFiles.`,
    handles.length === 0 &&
      `No frontmatter in ${plural(scannedCount, "Markdown file")}. Use locate to search their text.`,
  ];
  return {
    pointers,
    resultCount: pointers.length,
    matchedCount: ranked.length,
    hasMore: ranked.length > pointers.length,
    truncated: unscannedCount > 0,
    diagnostics: { invalidFrontmatter: invalid, duplicateIds, unresolvedInternalRelations: dangling },
    notes: present(notes),
  };
}
