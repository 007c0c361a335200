import { chooseRoute } from "../../features/router/route.js";
import { checkArguments } from "../arguments.js";
import { defineOperation, type Operation, type ResultOf } from "../operation.js";
import { choice, integer, pasted, text } from "../parameters.js";
import { handles } from "./handles.js";
import { impact } from "./impact.js";
import { locate } from "./locate.js";
import { map } from "./map.js";
import { query } from "./query.js";
import { symbol } from "./symbol.js";

const TARGETS = { locate, map, query, handles, symbol, impact };

type Mode = keyof typeof TARGETS;

/** The chosen operation's own result. `route.mode` and `capability` both say which. */
export type Routed = {
  [M in Mode]: ResultOf<(typeof TARGETS)[M]> & {
    readonly schema: string;
    readonly capability: M;
    readonly route: { readonly mode: M; readonly reason: string; readonly detail?: "full" };
  };
}[Mode];

const targetOf = (mode: Mode): Operation => TARGETS[mode];

const parameters = {
  question: pasted({ help: 'Or "symbol: NAME", "impact", "handles WORDS".' }),
  mode: choice(["auto", "locate", "map", "query", "handles", "symbol", "impact"], { help: "Which tool." }),
  symbol: text({ help: "A name." }),
  base: text({ help: "Git ref." }),
  head: text({ help: "Git ref." }),
  limit: integer({ help: "Most items.", min: 1, max: 200, sizesReply: true }),
  detail: choice(["compact", "full"], { help: "Result form." }),
};

export const navigate = defineOperation({
  name: "navigate",
  capability: "navigate",
  description: "Route a question to the right tool. Use it when unsure.",
  parameters,
  command: { name: "route", positionals: ["question"], rest: true },
  tool: { name: "navigator", toolsets: ["navigator"] },
  roots: { covers: "one" },
  async run(input, context): Promise<Routed> {
    const { mode, reason, ...args } = chooseRoute(input);
    const target = targetOf(mode);
    const sizeName = ["limit", "k"].find((name) => name in target.parameters);
    const size = sizeName &&
      input.limit && { [sizeName]: Math.min(input.limit, target.parameters[sizeName]?.max ?? Infinity) };
    const refs = { ...(input.base && { base: input.base }), head: input.head };
    const result = await target.run(checkArguments(target.parameters, { ...args, ...refs, ...size }).input, context);
    const route = { mode, reason, detail: input.detail === "full" ? "full" : undefined };
    return { schema: `ai.mentu.navigator.${mode}.v1`, capability: mode, route, ...result } as Routed;
  },
  compact({ schema, capability, route, ...result }) {
    const body = route.detail ? result : (targetOf(route.mode).compact?.(result) ?? result);
    return { schema, capability, route, ...body };
  },
  budget: {
    lists: (result) => targetOf(result.route.mode).budget?.lists(result) ?? {},
    advice: (whole, count) => targetOf(whole.route.mode).budget?.advice(whole, count) ?? "",
  },
});
