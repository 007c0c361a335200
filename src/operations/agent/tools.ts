// The `agent` toolset: the main operations under short names, with few parameters listed and replies in plain lines.
// An operation's other parameters still work, so that the advice in its notes can be followed.
import { listEndpoints } from "../commands/endpoints.js";
import { explore } from "../commands/explore.js";
import { searchText } from "../commands/grep.js";
import { impact } from "../commands/impact.js";
import { locate } from "../commands/locate.js";
import { map } from "../commands/map.js";
import { outline } from "../commands/outline.js";
import { readRange } from "../commands/read-range.js";
import { symbol } from "../commands/symbol.js";
import { traceCallers, traceFlow } from "../commands/traces.js";
import { checkArguments } from "../arguments.js";
import type { Operation, Tool } from "../operation.js";
import { choice, flag, type Parameters } from "../parameters.js";
import type * as Replies from "./replies.js";

type ReplyName = keyof typeof Replies;

const inLines = (operation: Operation, reply: ReplyName): Operation => ({
  ...operation,
  compact: (result) => result,
  async toText(result) {
    const replies = await import("./replies.js");
    const lines = [...replies[reply](result as never), ...replies.rootLines(result)];
    // A file's name may hold a line break, and must not forge a line.
    return lines.map((line) => line.replaceAll("\n", "\\n")).join("\n");
  },
  failure: undefined,
});

function agentTool<O extends Operation>(
  name: string,
  description: string,
  operation: O,
  reply: ReplyName,
  listed: readonly (keyof O["parameters"] & string)[],
): Tool {
  const served = inLines(operation, reply);
  const parameters = Object.fromEntries(listed.map((key) => [key, operation.parameters[key]!]));
  return { name, description, toolsets: ["agent"], parameters, route: (args) => ({ operation: served, args }) };
}

/** A tool that runs another operation where `switches`, or the arguments beside them, call for it. `listed` are that one's own. */
function withSecond(
  tool: Tool,
  switches: Parameters,
  second: Operation,
  isSecond: (args: Record<string, unknown>) => boolean,
  listed: Parameters = {},
): Tool {
  return {
    ...tool,
    parameters: { ...tool.parameters, ...switches, ...listed },
    route(all) {
      const split = (isSwitch: boolean) =>
        Object.fromEntries(Object.entries(all).filter(([key]) => key in switches === isSwitch));
      const args = split(false);
      return isSecond({ ...args, ...checkArguments(switches, split(true)).input })
        ? { operation: second, args }
        : tool.route(args);
    },
  };
}

export const AGENT_TOOLS: readonly Tool[] = [
  agentTool(
    "explore",
    "Start here. Given a question or pasted text, the source to work on, with its callers and tests.",
    explore,
    "exploreLines",
    ["query", "scope", "maxBytes"],
  ),
  agentTool(
    "locate",
    "Where something is done or explained, ranked: path:line [range to read].",
    locate,
    "locateLines",
    ["query", "k", "scope", "kind", "dependency"],
  ),
  withSecond(
    agentTool(
      "read_range",
      "Lines, a definition or a section of a file. Use it instead of opening the file.",
      readRange,
      "readLines",
      ["path", "start", "end", "symbol", "heading", "history"],
    ),
    { outline: flag({ help: "List the file's definitions or headings instead." }) },
    inLines(outline, "outlineLines"),
    (args) => args.outline === true,
  ),
  agentTool("grep", "Every line that matches exact text or a regular expression.", searchText, "grepLines", [
    "query",
    "path",
    "include",
    "regex",
    "ignore_case",
    "context",
    "limit",
  ]),
  agentTool("symbol", symbol.description, symbol, "symbolLines", ["symbol", "scope", "limit"]),
  withSecond(
    agentTool(
      "trace",
      "Who calls a function, what it calls, or how it reaches another. Resolved through imports and types.",
      traceCallers,
      "callerLines",
      ["symbol", "path", "max_depth", "limit"],
    ),
    { direction: choice(["callers", "callees"], { help: "Which way.", default: "callers" }) },
    inLines(traceFlow, "flowLines"),
    ({ direction, to }) => direction === "callees" || Boolean(to),
    { to: traceFlow.parameters.to },
  ),
  agentTool("routes", "HTTP routes, each with its method, full path and handler.", listEndpoints, "routeLines", [
    "url",
    "path",
    "limit",
    "offset",
  ]),
  agentTool("impact", impact.description, impact, "impactLines", ["worktree", "staged", "base", "head", "limit"]),
  agentTool("map", "Layout, packages, entry points, commands and key files.", map, "mapLines", ["scope", "budget"]),
];
