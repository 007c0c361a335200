// The pieces from which the languages turn a syntax tree into a program for the endpoint finder.
import type { Node } from "web-tree-sitter";
import type { FileToLower } from "../model/framework.js";
import type { Argument, Binding, Expression } from "../model/program.js";
import { field } from "./nodes.js";

export interface Lower {
  (node: Node | null | undefined): Expression;
  /** For a function's body, which may be left for later. */
  body(node: Node | undefined): Expression;
}

export type Rule = (node: Node, lower: Lower) => Expression;
export type Rules = Readonly<Record<string, Rule>>;

/** Deeper code is left out, well before the stack ends. A chain of calls takes two levels for each. */
const MAX_DEPTH = 1_400;

export const UNKNOWN: Expression = { op: "unknown" };

export const text = (value: string): Expression => ({ op: "text", text: value });
export const name = (spelling: string): Expression => ({ op: "name", name: spelling });
export const member = (of: Expression, spelling: string): Expression => ({ op: "member", of, name: spelling });
export const module = (specifier: string): Expression => ({ op: "module", specifier });
export const open = (source: Expression): Expression => ({ op: "open", source });
export const list = (items: readonly Expression[]): Expression => ({ op: "list", items });
export const block = (body: readonly Expression[]): Expression => ({ op: "block", body });
export const returning = (value: Expression): Expression => ({ op: "return", value });
export const bind = (spelling: string, value: Expression, type?: Expression): Binding => ({
  op: "bind",
  name: spelling,
  value,
  type,
});
export const alias = (spelling: string, value: Expression): Binding => ({ ...bind(spelling, value), isLazy: true });
export const join = (parts: readonly Expression[]): Expression =>
  parts.length === 1 && parts[0]?.op === "text" ? parts[0] : { op: "join", parts };
export const positional = (value: Expression): Argument => ({ value });

export const lineOf = (node: Node): number => node.startPosition.row + 1;
export const textOf = (node: Node | null | undefined, fieldName: string): string => field(node, fieldName)?.text ?? "";
export const codeIn = (node: Node | null | undefined): Node[] =>
  node?.namedChildren.filter((child) => !child.type.endsWith("comment")) ?? [];

/** Undefined where the node lacks the field, as a parameter may lack a type. */
export function lowerField(node: Node, fieldName: string, lower: Lower): Expression | undefined {
  const child = field(node, fieldName);
  return child && lower(child);
}

/** `at` is the node whose line the call is reported on. */
export const call = (callee: Expression, args: readonly Argument[], at: Node): Expression => ({
  op: "call",
  callee,
  args,
  line: lineOf(at),
});

/** The parts of a dotted name as members of `root`, or with no root, of the first part. */
export const chain = (parts: readonly string[], root?: Expression): Expression =>
  root ? parts.reduce(member, root) : parts.slice(1).reduce(member, name(parts[0] ?? ""));

/** `a[b]` where `b` is written out. */
export const subscript = (of: Expression, key: Expression): Expression =>
  key.op === "text" ? member(of, key.text) : UNKNOWN;

/** Only an escaped backslash, slash or quote can matter in a path. */
export const unescaped = (written: string): string => written.replace(/\\([\\/"'`$])/g, "$1");

/** The statements of a body, with plain groups of statements opened up. */
export const statementsOf = (expressions: readonly Expression[]): Expression[] =>
  expressions.flatMap((each) => {
    if (each.op === "block" && !each.isScope && !each.isConditional) return statementsOf(each.body);
    return each.op === "unknown" ? [] : [each];
  });

export const bindingsOf = (expressions: readonly Expression[]): Binding[] =>
  statementsOf(expressions).filter((each) => each.op === "bind");

/** The same rule for each node type in a list of words. */
export const each = (types: string, rule: Rule): Rules =>
  Object.fromEntries(types.split(" ").map((type) => [type, rule]));

export const skip: Rule = () => UNKNOWN;
export const asNothing: Rule = () => ({ op: "nothing" });
export const asName: Rule = (node) => name(node.text);
export const asText: Rule = (node) => text(node.text);
export const asFirstChild: Rule = (node, lower) => lower(codeIn(node)[0]);
export const asLastChild: Rule = (node, lower) => lower(codeIn(node).at(-1));
export const asList: Rule = (node, lower) => list(codeIn(node).map(lower));
export const asStatements: Rule = (node, lower) => block(codeIn(node).map(lower));
export const asScope: Rule = (node, lower) => ({
  op: "block",
  body: statementsOf(codeIn(node).map(lower)),
  isScope: true,
});
export const asBranch: Rule = (node, lower) => ({
  op: "block",
  body: statementsOf(codeIn(node).map(lower)),
  isConditional: true,
});
export const asReturn: Rule = (node, lower) =>
  codeIn(node).length > 0 ? returning(asFirstChild(node, lower)) : UNKNOWN;

export const asField =
  (fieldName: string): Rule =>
  (node, lower) =>
    lower(field(node, fieldName));

export const asMember =
  (ownerField: string, nameField: string): Rule =>
  (node, lower) =>
    member(lower(field(node, ownerField)), textOf(node, nameField));

export const asChoice: Rule = (node, lower) => ({
  op: "either",
  options: [lower(field(node, "consequence") ?? field(node, "body")), lower(field(node, "alternative"))],
});

export const asBinary =
  (joining: string): Rule =>
  (node, lower) => {
    const operator = textOf(node, "operator");
    const sides = [lower(field(node, "left")), lower(field(node, "right"))];
    if (operator === joining) return join(sides);
    return ["||", "??", "or"].includes(operator) ? { op: "first", options: sides } : block([...sides, UNKNOWN]);
  };

/** A string whose children of the `literal` types are text, and whose others are code. */
export const asTemplate =
  (literal: RegExp): Rule =>
  (node, lower) =>
    join(node.namedChildren.map((part) => (literal.test(part.type) ? text(unescaped(part.text)) : lower(part))));

export const asAssignment: Rule = (node, lower) => {
  const [target, value] = [lower(field(node, "left")), lower(field(node, "right"))];
  return { op: "assign", target, value: /^[+.]=$/.test(textOf(node, "operator")) ? join([target, value]) : value };
};

/** A node without a rule has no value, but the calls inside it still count. */
export function lowerFileWith(rules: Rules, root: Node, file: FileToLower): Expression[] {
  let depth = 0;
  const lower: Lower = (node) => {
    if (!node) return UNKNOWN;
    if (depth >= MAX_DEPTH) return { op: "cut" };
    depth++;
    const rule = Object.hasOwn(rules, node.type) ? rules[node.type] : undefined;
    const inner = rule
      ? undefined
      : statementsOf(codeIn(node).map(lower)).filter(({ op }) => op !== "name" && op !== "text");
    const lowered = rule ? rule(node, lower) : inner?.length ? block([...inner, UNKNOWN]) : UNKNOWN;
    depth--;
    return lowered;
  };
  lower.body = (node) => (node ? file.body(node, lower) : UNKNOWN);
  return statementsOf(codeIn(root).map(lower));
}
