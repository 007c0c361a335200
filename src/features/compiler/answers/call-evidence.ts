import { findCycles } from "../cycles.js";
import { KeptSets, type KeptSet } from "../kept-sets.js";
import type { CallGraph, CallQuery } from "../protocol.js";
import { SemanticSession, type SemanticContext } from "../session.js";
import { plural } from "../../../text/lines.js";
import { nodesOf } from "./call-page.js";
import { collectionOf, tools } from "./envelope.js";
import { offsetOf, pageOf } from "./presentation.js";
import { gapFromUnread, withShownFiles } from "./shown.js";
import { untracedUses } from "./untraced.js";

interface Paging {
  readonly cursor?: string;
  readonly pageSize: number;
}

/** A set's items are its edges, then its unresolved calls. A page carries the nodes that its own edges join. */
async function callPageOf(
  session: SemanticSession,
  { id, answer }: KeptSet<CallGraph>,
  reused: boolean,
  paging: Paging,
) {
  const { nodes, edges, unresolved, unreadableFiles } = answer;
  const available = edges.length + unresolved.length;
  const start = offsetOf(paging.cursor, available);
  const end = start + paging.pageSize;
  const presentation = pageOf(available, start, paging.pageSize);
  const shownEdges = edges.slice(start, end);
  const shownUnresolved = unresolved.slice(Math.max(0, start - edges.length), Math.max(0, end - edges.length));
  const [root] = nodes;
  const untraced =
    root && answer.isIncoming ? await untracedUses(session, [root.name], root.file, edges.length === 0) : undefined;
  const gaps = [
    unresolved.length > 0 && `${plural(unresolved.length, "call")} could not be resolved.`,
    gapFromUnread(session, unreadableFiles),
    ...(untraced?.gaps ?? []),
  ];
  return {
    result: {
      callHierarchySetId: id,
      nodesFound: nodes.length,
      edgesFound: edges.length,
      unresolvedFound: unresolved.length,
      nodes: withShownFiles(session, nodesOf(nodes, shownEdges)),
      edges: shownEdges,
      cycles: findCycles(edges),
      unresolvedNodes: withShownFiles(session, shownUnresolved),
    },
    collection: { ...collectionOf([], gaps), note: untraced?.note, reusedPreviousCollection: reused },
    presentation,
    continueWith: tools(
      presentation.nextCursor !== undefined && "lsp_call_hierarchy_page",
      shownEdges.length > 0 && "lsp_hover",
    ),
  };
}

export async function callHierarchy(input: CallQuery & Paging, context: SemanticContext) {
  const { session, file } = await SemanticSession.openAt(context, input.file);
  const { line, column, direction, maxDepth } = input;
  const set = await KeptSets.of(context, "callGraph").collect(session, { file, line, column, direction, maxDepth });
  return callPageOf(session, set, set.reused, input);
}

export async function callHierarchyPage(input: Paging & { callHierarchySetId: string }, context: SemanticContext) {
  const set = await KeptSets.of(context, "callGraph").reopen(context, input.callHierarchySetId, "lsp_call_hierarchy");
  return callPageOf(set.session, set, true, input);
}
