// A macro's arguments are bare tokens, in which `a::b(…)` and `a.b(…)` are still calls.
import type { Node } from "web-tree-sitter";
import type { NodeReader } from "../../model/call-rules.js";
import type { FactBuilder } from "../../model/fact-builder.js";
import type { Expression } from "../../model/facts.js";
import { elementOf, instanceOf, UNKNOWN } from "../expressions.js";
import { pathOf } from "./paths.js";

/** Those of the form `|name: Type, other: &mut Type|`. */
function declareClosureParameters(tokens: readonly Node[], facts: FactBuilder): void {
  const bare = tokens.filter(({ type }) => type !== "&" && type !== "mutable_specifier");
  let isInside = false;
  bare.forEach((token, index) => {
    if (token.type === "|") isInside = !isInside;
    if (!isInside || token.type !== "identifier") return;
    const [colon, type, after] = bare.slice(index + 1, index + 4);
    if (colon?.type === ":" && type?.type === "identifier" && (after?.type === "," || after?.type === "|"))
      facts.declareLocal(token, instanceOf(facts.mention(type, "type")), type);
  });
}

export const readTokens: NodeReader = (node, facts) => {
  let value: Expression | undefined;
  let joiner = "";
  const tokens = node.children;
  declareClosureParameters(tokens, facts);
  tokens.forEach((token, index) => {
    const { type } = token;
    const next = tokens[index + 1];
    if (/^(identifier|self|crate|super)$/.test(type)) {
      const isCalled = next?.type === "token_tree" && next.firstChild?.type === "(";
      const of = joiner === "" ? undefined : (value ?? UNKNOWN);
      if (next?.type === "::") value = of ? facts.mention(token, "type", of) : pathOf(token, facts, "type");
      else
        value =
          isCalled && tokens[index - 1]?.type !== "fn"
            ? facts.use(token, of)
            : { ...facts.mention(token, joiner === "." ? "field" : "value", of), isVariable: !of };
    } else if (type === "token_tree") {
      facts.read(token);
      value = value && token.firstChild?.type === "(" ? facts.call(value) : undefined;
    } else if (type === "?") value = value && elementOf(value);
    else if (type !== "." && type !== "::" && type !== "await") value = undefined;
    joiner = type === "." || type === "::" ? type : "";
  });
};
