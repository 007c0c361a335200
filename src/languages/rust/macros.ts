// A macro's arguments are bare tokens, in which `a::b(…)` and `a.b(…)` are still calls.
import type { Node } from "web-tree-sitter";
import type { NodeReader } from "../../resolve/call-rules.js";
import type { ModelBuilder } from "../../model/builder.js";
import type { Expression } from "../../model/model.js";
import { elementOf, instanceOf, UNKNOWN } from "../expressions.js";
import { pathOf } from "./paths.js";

/** Those of the form `|name: Type, other: &mut Type|`. */
function declareClosureParameters(tokens: readonly Node[], model: ModelBuilder): void {
  const bare = tokens.filter(({ type }) => type !== "&" && type !== "mutable_specifier");
  let isInside = false;
  bare.forEach((token, index) => {
    if (token.type === "|") isInside = !isInside;
    if (!isInside || token.type !== "identifier") return;
    const [colon, type, after] = bare.slice(index + 1, index + 4);
    if (colon?.type === ":" && type?.type === "identifier" && (after?.type === "," || after?.type === "|"))
      model.declareLocal(token, instanceOf(model.mention(type, "type")), type);
  });
}

export const readTokens: NodeReader = (node, model) => {
  let value: Expression | undefined;
  let joiner = "";
  const tokens = node.children;
  declareClosureParameters(tokens, model);
  tokens.forEach((token, index) => {
    const { type } = token;
    const next = tokens[index + 1];
    if (/^(identifier|self|crate|super)$/.test(type)) {
      const isCalled = next?.type === "token_tree" && next.firstChild?.type === "(";
      const of = joiner === "" ? undefined : (value ?? UNKNOWN);
      if (next?.type === "::") value = of ? model.mention(token, "type", of) : pathOf(token, model, "type");
      else
        value =
          isCalled && tokens[index - 1]?.type !== "fn"
            ? model.use(token, of)
            : { ...model.mention(token, joiner === "." ? "field" : "value", of), isVariable: !of };
    } else if (type === "token_tree") {
      model.read(token);
      value = value && token.firstChild?.type === "(" ? model.call(value) : undefined;
    } else if (type === "?") value = value && elementOf(value);
    else if (type !== "." && type !== "::" && type !== "await") value = undefined;
    joiner = type === "." || type === "::" ? type : "";
  });
};
