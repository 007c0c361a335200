import type { FlowItem } from "../../features/calls/shapes.js";
import type { traceFlow } from "../../operations/commands/traces.js";
import type { ResultOf } from "../../operations/operation.js";
import { candidateBranches, confidenceMark, stopMark, traceLines, type Branch } from "../call-tree.js";
import { bold, dim, place, table, type View } from "../screen.js";
import { section } from "../layout.js";

function branchOf(item: FlowItem): Branch {
  const { symbol, path, rangeLine, relation, candidates, external, unresolved, unresolvedNames } = item;
  const counted = [
    external && `${external} external`,
    unresolved && `${unresolved} unresolved: ${unresolvedNames?.join(", ")}`,
  ].filter(Boolean);
  return {
    label: [
      relation ? symbol : bold(symbol),
      ...(candidates ? [] : ["  ", place(path, rangeLine.init)]),
      relation && relation !== "calls" && dim(`  ${relation}`),
      confidenceMark(item.confidence),
      counted.length > 0 && dim(`  +${counted.join(", ")}`),
      stopMark(item.stop),
    ],
    children: [...candidateBranches(item), ...item.callees.map(branchOf)],
  };
}

const view: View<ResultOf<typeof traceFlow>> = (result) => {
  const { root, notFollowed = [], mermaid } = result.data;
  const rows = notFollowed.map(({ name, path, line, reason }) => [
    name,
    place(path, line),
    dim(reason.replace("-", " ")),
  ]);
  return [...traceLines(result, branchOf(root)), ...(mermaid ? [] : section("Not followed", table(rows)))];
};

export default view;
