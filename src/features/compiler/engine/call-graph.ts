import { posix } from "node:path";
import type { Span } from "../../../text/spans.js";
import { groupBy } from "../../../collections.js";
import { NavigatorError } from "../../../errors.js";
import { compareText } from "../../../text/order.js";
import type { CallEdge, CallGraph, CallNode, CallQuery, Range, UnresolvedCall, UnresolvedReason } from "../protocol.js";
import { mayBeUse } from "../reasons.js";
import { doubtAbout } from "./binding.js";
import { ts, type TS } from "./compiler.js";
import type { Document } from "./document.js";
import type { Engine } from "./engine.js";
import { ReferenceSearch } from "./search.js";
import { keyOf, unreadableAmong, type Site } from "./text-matches.js";

/** A function, or a file for the code at its top level. The site is its name. */
interface Callable extends Site {
  readonly name: string;
  readonly kind: string;
  readonly container?: string;
  readonly isFile: boolean;
}

/** The other end of an edge, with the calls that make it. */
interface Neighbour {
  readonly callable: Callable;
  readonly calls: readonly Span[];
}

type Doubtful = Site & { readonly reason: UnresolvedReason };

interface Neighbourhood {
  readonly neighbours: readonly Neighbour[];
  readonly unresolved: readonly Doubtful[];
}

const fileAsCallable = (file: string): Callable => ({
  file,
  start: 0,
  end: 0,
  name: posix.basename(file),
  kind: "module",
  isFile: true,
});

const isCalled = ({ text }: Document, { end }: Span): boolean => /^\s*(?:\?\.)?[(<`]/.test(text.slice(end, end + 40));

function callableOf(engine: Engine, item: TS.CallHierarchyItem): Callable {
  const file = engine.listedSpelling(item.file);
  const span = engine.document(file).toSource(item.selectionSpan);
  if (!span || item.selectionSpan.length === 0) return fileAsCallable(file);
  const { name, kind, containerName } = item;
  return { file, ...span, name, kind, container: containerName || undefined, isFile: false };
}

const spansIn = (document: Document, spans: readonly TS.TextSpan[]): Span[] =>
  spans.flatMap((span) => document.toSource(span) ?? []);

function callersOf(engine: Engine, { file, start }: Callable): Neighbourhood {
  const neighbours: Neighbour[] = [];
  const search = new ReferenceSearch(engine, file, start, {
    crossWorkspace: true,
    visit({ service }, seed) {
      for (const { from, fromSpans } of service.provideCallHierarchyIncomingCalls(seed.file, seed.offset)) {
        neighbours.push({ callable: callableOf(engine, from), calls: spansIn(engine.document(from.file), fromSpans) });
      }
    },
  });
  // A template's calls are translated into a form that the compiler does not take for calls of the name.
  for (const site of search.references.values()) {
    const document = engine.document(site.file);
    if (document.isInTemplate(site) && isCalled(document, site))
      neighbours.push({ callable: fileAsCallable(site.file), calls: [site] });
  }
  const unresolved = search.checked.flatMap((site) => {
    const reason = search.doubtOf(site);
    return reason && mayBeUse(reason) && isCalled(engine.document(site.file), site) ? [{ ...site, reason }] : [];
  });
  return { neighbours, unresolved };
}

function calleesOf(engine: Engine, { file, start }: Callable): Neighbourhood {
  const project = engine.projectOf(file);
  const document = engine.document(file);
  const [offset = 0] = document.toCompiled(start);
  const neighbours = project.service
    .provideCallHierarchyOutgoingCalls(file, offset)
    .map(({ to, fromSpans }) => ({ callable: callableOf(engine, to), calls: spansIn(document, fromSpans) }));

  const unresolved: Doubtful[] = [];
  const followed = new Set(neighbours.flatMap(({ calls }) => calls.map(({ end }) => end)));
  function visit(node: TS.Node): void {
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      const callee = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
      const span = document.toSource({ start: callee.getStart(), length: callee.getWidth() });
      if (span && !followed.has(span.end) && ts.isMemberName(callee)) {
        const site = { file, ...span };
        unresolved.push({ ...site, reason: doubtAbout(engine, project, site) ?? "call-through-a-value" });
      }
    }
    // A named function inside is a node of its own.
    if (!ts.isFunctionDeclaration(node) && !ts.isClassLike(node)) node.forEachChild(visit);
  }
  const tree = project.program.getSourceFile(file);
  const declaration = tree && ts.getTouchingPropertyName(tree, offset).parent;
  declaration?.forEachChild((child) => void (ts.isMethodDeclaration(child) || visit(child)));
  return { neighbours, unresolved };
}

function callableAt(engine: Engine, query: CallQuery): Callable {
  const document = engine.document(query.file);
  const offsets = document.toCompiled(document.offsetAt(query));
  const { service } = engine.projectOf(query.file);
  const callable = offsets
    .flatMap((at) => service.prepareCallHierarchy(query.file, at) ?? [])
    .map((item) => callableOf(engine, item))
    .find(({ isFile }) => !isFile);
  if (callable) return callable;
  throw new NavigatorError("SYMBOL_NOT_FOUND", "No function, method or class is named here. Point at the name of one.");
}

/** Several projects may report the same call. */
function callSitesOf(document: Document, neighbours: readonly Neighbour[]): Range[] {
  const byStart = new Map(neighbours.flatMap(({ calls }) => calls.map((call) => [call.start, call] as const)));
  return [...byStart.values()].sort((a, b) => a.start - b.start).map((call) => document.rangeOf(call));
}

/** Breadth first, so that a node's depth is its shortest distance from the first. */
export function callGraph(engine: Engine, query: CallQuery): CallGraph {
  const isIncoming = query.direction === "incoming";
  const reached = new Map<string, { callable: Callable; id: number; depth: number }>();
  function reach(callable: Callable, depth: number): number {
    const key = `${callable.isFile}:${keyOf(callable)}`;
    const entry = reached.get(key) ?? { callable, id: reached.size, depth };
    reached.set(key, entry);
    return entry.id;
  }
  reach(callableAt(engine, query), 0);

  const edges: CallEdge[] = [];
  const unresolved = new Map<string, UnresolvedCall>();
  for (const { callable, id, depth } of reached.values()) {
    const isForeign = depth > 0 && !engine.lists(callable.file);
    if (depth >= query.maxDepth || callable.isFile || isForeign) continue;
    const found = (isIncoming ? callersOf : calleesOf)(engine, callable);
    const linked = found.neighbours.filter(({ calls }) => calls.length > 0).sort(byCallable);
    for (const [other, alike] of groupBy(linked, (neighbour) => reach(neighbour.callable, depth + 1))) {
      const { file } = (isIncoming ? alike[0]?.callable : undefined) ?? callable;
      const callSites = callSitesOf(engine.document(file), alike);
      edges.push(isIncoming ? { caller: other, callee: id, callSites } : { caller: id, callee: other, callSites });
    }
    for (const site of found.unresolved) {
      const document = engine.document(site.file);
      const name = document.text.slice(site.start, site.end);
      unresolved.set(keyOf(site), { name, ...document.locate(site), reason: site.reason });
    }
  }

  const nodes = [...reached.values()].map(({ callable, id, depth }): CallNode => {
    const { name, kind, container, file } = callable;
    return { id, name, kind, ...(container && { container }), ...engine.document(file).locate(callable), depth };
  });
  const unreadableFiles = isIncoming ? unreadableAmong(engine) : [];
  return { nodes, edges, unresolved: [...unresolved.values()], isIncoming, unreadableFiles };
}

const byCallable = ({ callable: a }: Neighbour, { callable: b }: Neighbour): number =>
  compareText(a.file, b.file) || a.start - b.start;
