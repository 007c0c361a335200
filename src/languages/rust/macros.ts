// A macro's arguments are bare tokens, in which `a::b(…)` and `a.b(…)` are still calls.
import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import { elementOf, instanceOf, joined, listOf, literal, resultOf, typed, UNKNOWN } from "../../model/expressions.js";
import type { NodeReader } from "../../model/lowering.js";
import type { Arguments, Expression } from "../../model/model.js";
import { bareTypeName, childOfType, field, textOf, withoutComments } from "../../syntax/nodes.js";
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

/** Macros have names apart from all else, so they take a space that Rust has no other use for. */
function useMacro(name: Node | undefined, of: Expression | undefined, model: ModelBuilder): void {
  model.tryUse(name, of, "method").relation = "calls";
}

export const readMacroRules: NodeReader = (node, model) =>
  void model.declare("function", field(node, "name"), { space: "method" });

/** A format string names the values that it takes, as in `"{total:>8}"`. */
function usePlaceholders(text: Node, model: ModelBuilder): void {
  for (const { 0: name, index } of text.text.matchAll(/(?<=(?<!\{)\{)[A-Z][A-Z\d_]+(?=[:}])/g))
    model.tryUse({ text: name, startIndex: text.startIndex + index }, undefined, "value");
}

/** Leaves out the `::<T>` of `parse::<T>()`. */
function withoutTypeArguments(tokens: readonly Node[]): Node[] {
  let depth = 0;
  return tokens.filter(({ type }, at) => {
    const opens = (from: number): boolean => tokens[from]?.type === "::" && tokens[from + 1]?.type === "<";
    if (depth === 0 && !opens(at) && !opens(at - 1)) return true;
    depth = Math.max(0, depth + (type === "<" ? 1 : type === ">" ? -1 : type === ">>" ? -2 : 0));
    return false;
  });
}

export const readTokens: NodeReader = (node, model) => {
  let value: Expression | undefined;
  let joiner = "";
  const tokens = withoutTypeArguments(node.children);
  declareClosureParameters(tokens, model);
  tokens.forEach((token, index) => {
    const { type } = token;
    const next = tokens[index + 1];
    // A member may have the name of a type or of a weak keyword, as `char` and `default` do.
    if (
      /^(identifier|self|crate|super)$/.test(type) ||
      (joiner !== "" && /^(primitive_type|default|union)$/.test(type))
    ) {
      const isCalled = next?.type === "token_tree" && next.firstChild?.type === "(";
      const of = joiner === "" ? undefined : (value ?? UNKNOWN);
      if (next?.type === "::") value = of ? model.mention(token, "type", of) : pathOf(token, model, "type");
      else if (next?.type === "!" && tokens[index + 2]?.type === "token_tree") value = void useMacro(token, of, model);
      else if (isCalled && tokens[index - 1]?.type !== "fn") value = model.use(token, of);
      else {
        const space = joiner === "." ? "field" : "value";
        // A plain word may be a variable that the macro declares, and one before `:` or `=` a key.
        const isName = of ?? (/^\p{Lu}|_/u.test(token.text) && !/^[:=]$/.test(next?.type ?? ""));
        value = { ...(isName ? model.tryUse(token, of, space) : model.mention(token, space, of)), isVariable: !of };
      }
    } else if (type === "token_tree") {
      model.read(token);
      value = value && token.firstChild?.type === "(" ? model.call(value) : undefined;
    } else if (type.endsWith("string_literal")) value = void usePlaceholders(token, model);
    else if (type === "?") value = value && elementOf(value);
    else if (type !== "." && type !== "::" && type !== "await") value = undefined;
    joiner = type === "." || type === "::" ? type : "";
  });
};

/** Of arguments that are bare tokens, literals and paths are read. Other code is unknown. */
function tokenArguments(tree: Node | undefined, model: ModelBuilder): Arguments {
  const groups: Node[][] = [[]];
  for (const token of withoutComments(tree?.children.slice(1, -1) ?? [])) {
    if (token.type === ",") groups.push([]);
    else groups.at(-1)?.push(token);
  }
  const given = groups.filter((tokens) => tokens.length > 0);
  const labels = given.map(([first, second]) => (second?.type === "=" ? first?.text : undefined));
  return { labels, args: given.map((tokens, index) => valueOfTokens(tokens.slice(labels[index] ? 2 : 0), model)) };
}

/** As `tokenArguments`, where `method(get, head)` also gives a list of words under a label. */
export function attributeArguments(tree: Node | undefined, model: ModelBuilder): Arguments {
  const { args, labels = [] } = tokenArguments(tree, model);
  const lists = [...(tree?.text.matchAll(/[(,]\s*(\w+)\(([a-z, ]+)\)/g) ?? [])];
  return {
    args: [...args, ...lists.map(([, , list = ""]) => listOf(list.split(/, */).map(literal)))],
    labels: [...labels, ...lists.map(([, label]) => label)],
  };
}

function valueOfTokens(tokens: readonly Node[], model: ModelBuilder): Expression {
  if (tokens.length === 1 && tokens[0]?.type.endsWith("literal")) return model.read(tokens[0]);
  if (!/^&?[\w:#]+(\(\))?$/.test(tokens.map(({ text }) => text).join(""))) return UNKNOWN;
  const names = tokens.filter(({ type, isNamed }) => isNamed && type !== "token_tree");
  const path = names.reduce<Expression | undefined>((of, name, index) => {
    const space = index < names.length - 1 ? "type" : "value";
    return of ? model.mention(name, space, of) : pathOf(name, model, space);
  }, undefined);
  return path && tokens.at(-1)?.type === "token_tree" ? resultOf(path) : (path ?? UNKNOWN);
}

function formatted(template: string, { args, labels }: Arguments, at: Node, model: ModelBuilder): Expression {
  let next = 1;
  const slot = (name: string): Expression =>
    name === ""
      ? (args[next++] ?? UNKNOWN)
      : (args[labels?.indexOf(name) ?? -1] ?? model.mention(spelt(name, at), "value"));
  return joined(
    template.split(/(\{\{|\}\}|\{[^{}]*\})/).map((part, index) => {
      if (index % 2 === 0) return literal(part);
      return part === "{{" || part === "}}" ? literal(part.charAt(0)) : slot(part.slice(1, -1));
    }),
  );
}

/** The value is known only of the macros that build a text or a list. */
export const readMacro: NodeReader = (node, model) => {
  const tree = childOfType(node, "token_tree");
  // Calls that are found by their shape have no arguments, so they are no statements.
  model.collect(() => model.within(node, () => model.read(tree)));
  const [written, name] = [field(node, "macro"), bareTypeName(textOf(node, "macro"))];
  const path = field(written, "path");
  useMacro(field(written, "name") ?? written, path && pathOf(path, model, "type"), model);
  if (!/^(concat|format(cp)?|vec|routes|services|\w+_routes(_spec)?)$/.test(name)) return UNKNOWN;
  const given = tokenArguments(tree, model);
  const [template] = given.args;
  if (name.startsWith("format"))
    return template?.op === "text" ? formatted(template.text, given, node, model) : UNKNOWN;
  return typed(name === "concat" ? joined(given.args) : listOf(given.args), UNKNOWN);
};
