import { groupBy } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import { CONFIDENCES } from "../../resolve/binder.js";
import { firstFew, plural } from "../../text/lines.js";
import type { CodeAnswer } from "../answer.js";
import type { CallContext } from "../context.js";
import { placedName } from "../definitions/placed-name.js";
import { leaf, type FlowNode } from "./callees.js";
import { findCallers } from "./callers.js";
import { itemOf } from "./flow-answer.js";
import { locationOf } from "./locations.js";
import { flowDiagram } from "./mermaid.js";
import { findPaths } from "./paths.js";
import { placeId, type SymbolPlace } from "./places.js";
import type { FlowInput } from "./request.js";
import type { CallPath, FlowData } from "./shapes.js";
import { placesNamed, targetOf } from "./target.js";
import { ignoreUntraceable } from "./untraceable.js";

/** More paths of one length mostly repeat each other. */
const MAX_PATHS = 5;

/** The paths as one tree, in which they share their first steps. */
function treeOf(node: FlowNode, paths: readonly (readonly FlowNode[])[]): FlowNode {
  const branches = [...groupBy(paths, ([first]) => first && placeId(first)).values()];
  const callees = branches.flatMap((branch) => {
    const first = branch[0]?.[0];
    return first
      ? treeOf(
          first,
          branch.map((path) => path.slice(1)),
        )
      : [];
  });
  return { ...node, ...leaf({ path: node.path, symbol: node.symbol }), via: node.via.slice(0, 1), callees };
}

function describePath(root: FlowNode, calls: readonly FlowNode[]): CallPath {
  const steps = calls.map((call) => {
    const {
      relation,
      confidence,
      isVerified,
      via: [site],
    } = call;
    const calledAt = site && { path: site.path, line: site.line };
    return { ...locationOf(call), calledAt, relation, confidence, verified: isVerified || undefined };
  });
  const confidence = CONFIDENCES.findLast((each) => calls.some((call) => call.confidence === each)) ?? "resolved";
  return { confidence, steps: [locationOf(root), ...steps] };
}

/** A search that finds no path has often met a stored function. Those who use the goal are where to go on from. */
async function describeUsers(files: Snapshot, { path, symbol }: SymbolPlace, signal: AbortSignal): Promise<string> {
  const found = await findCallers(files, { path, symbol: symbol.qualifiedName }, { signal }).catch(ignoreUntraceable);
  const users = (found?.sites ?? [])
    .filter((site) => site.confidence !== "ambiguous" && files.file(site.path)?.kind !== "test")
    .map((site) => `${site.relation === "references" ? "as a value " : ""}at ${site.path}:${site.line}`);
  return users.length > 0 ? ` ${symbol.name} is used ${firstFew(users)}.` : "";
}

export async function answerPaths(input: FlowInput, to: string, context: CallContext): Promise<CodeAnswer<FlowData>> {
  const { max_depth: maxDepth = Infinity, limit } = input;
  const { signal } = context;
  const files = await context.files();
  const start = await targetOf(files, input, signal);
  const { path = "", symbol = to } = (await placedName(files, to)) ?? {};
  const goal = await placesNamed(files, path, { symbol }, signal);
  const review = input.verify ? new (await import("./compiler-review.js")).CompilerReview(context) : undefined;
  const options = { maxDepth, maxNodes: Math.min(limit, MAX_PATHS), signal, review: review?.callees };
  const { root, paths, hasMore, opened, notFollowed, gaps } = await findPaths(files, start, goal.places, options);

  const tree = itemOf(treeOf(root, paths));
  const described = paths.map((path) => describePath(root, path));
  const isSure = described.some(({ confidence }) => confidence !== "ambiguous");
  const open = paths.length > 0 ? [] : notFollowed;
  const users = paths.length === 0 && goal.places[0] ? await describeUsers(files, goal.places[0], signal) : "";
  const between = `from ${tree.symbol} to ${to}`;
  const found = `${plural(paths.length, "path")} ${between}${isSure ? `, of ${plural(paths[0]?.length ?? 0, "call")}` : ", through an ambiguous call"}.`;
  return {
    summary:
      (paths.length > 0
        ? found
        : `No path ${between} was found in the ${plural(opened, "function")} that it reaches.${users}`) +
      (review?.summary ?? ""),
    data: {
      entrypoint: { ...locationOf(root), kind: tree.kind },
      paths: described,
      notFollowed: open.length > 0 ? open.slice(0, limit) : undefined,
      root: tree,
      mermaid: input.mermaid ? flowDiagram(tree) : undefined,
    },
    resolvedPath: root.path,
    counts: { paths: paths.length, opened, notFollowed: open.length, ...review?.counts },
    detection: { language: files.file(root.path)?.language },
    cuts: [
      hasMore && "There are more paths of this length. Start from one of the steps for its own.",
      open.length > 0 && `${plural(open.length, "call")} could not be followed, and may lead there: see notFollowed.`,
      paths.length > 0 &&
        !isSure &&
        "No surer path was found. Read each ambiguous call, which may mean another function.",
      start.doubt,
      ...gaps,
      ...(isSure ? [] : goal.gaps),
    ],
  };
}
