// Rust as a program for the endpoint finder.
import type { Node } from "web-tree-sitter";
import type { FileToLower } from "../../model/framework.js";
import type { Annotation, Argument, Binding, Expression, FunctionExpression } from "../../model/program.js";
import {
  alias,
  asAssignment,
  asBinary,
  asChoice,
  asField,
  asFirstChild,
  asList,
  asMember,
  asName,
  asReturn,
  asText,
  bind,
  bindingsOf,
  block,
  call,
  chain,
  codeIn,
  each,
  join,
  lineOf,
  list,
  lowerField,
  lowerFileWith,
  module,
  name,
  open,
  positional,
  returning,
  skip,
  statementsOf,
  text,
  textOf,
  unescaped,
  UNKNOWN,
  type Lower,
  type Rule,
  type Rules,
} from "../lowering.js";
import { bareTypeName, childOfType, childrenOfType, field } from "../nodes.js";
import { CRATES } from "./modules.js";

export const FRAMEWORK_CRATE = /^(axum|actix_web|rocket)$/;

const segmentsOf = (written: string): string[] =>
  written
    .replace(/<[^]*>|\s|r#/g, "")
    .split("::")
    .filter(Boolean);
const variableOf = (pattern: Node | undefined): string => pattern?.text.replace(/^(ref |mut )+/, "") ?? "";

function attributesOf(item: Node): Node[] {
  const attributes: Node[] = [];
  for (
    let node = item.previousNamedSibling;
    node && /^attribute_item$|comment$/.test(node.type);
    node = node.previousNamedSibling
  ) {
    attributes.unshift(...childrenOfType(node, "attribute"));
  }
  return attributes;
}

const isForTests = (item: Node): boolean =>
  attributesOf(item).some((attribute) => /^(cfg\(test\)|(\w+::)*test\b)/.test(attribute.text));

/** A module or variable may share a name, so a path that starts at one of the file's own modules says so. */
class FileLowering {
  private readonly childModules: ReadonlySet<string>;
  private inlineDepth = 0;
  private selfType: string | undefined;

  constructor(private readonly root: Node) {
    this.childModules = new Set(
      childrenOfType(root, "mod_item").flatMap((item) => (field(item, "body") ? [] : [textOf(item, "name")])),
    );
  }

  lower(file: FileToLower): Expression[] {
    return [open(module(CRATES)), ...lowerFileWith(this.rules, this.root, file)];
  }

  private path([head = "", ...rest]: readonly string[]): Expression {
    if (head === "Self") return chain(rest, name(this.selfType ?? head));
    if (head === "super" && this.inlineDepth > 0) return chain(rest, module("self"));
    if (/^(crate|self|super)$/.test(head)) return chain(rest, module(head));
    if (rest.length > 0 && this.childModules.has(head)) return chain(rest, module(`mod ${head}`));
    return rest.length > 0 && FRAMEWORK_CRATE.test(head) ? chain(rest, module(head)) : chain([head, ...rest]);
  }

  private imports(node: Node | undefined, prefix: readonly string[]): Expression[] {
    if (!node) return [];
    const inner = [...prefix, ...segmentsOf(textOf(node, "path"))];
    if (node.type === "use_list") return codeIn(node).flatMap((each) => this.imports(each, prefix));
    if (node.type === "scoped_use_list") return this.imports(field(node, "list"), inner);
    if (node.type === "use_as_clause")
      return [alias(textOf(node, "alias"), this.path(inner.filter((part, at) => part !== "self" || at === 0)))];
    const whole = [...prefix, ...segmentsOf(node.text)].filter(
      (part, at) => part !== "*" && (part !== "self" || at === 0),
    );
    return [node.type === "use_wildcard" ? open(this.path(whole)) : alias(whole.at(-1) ?? "", this.path(whole))];
  }

  /** The parser leaves a macro's arguments as tokens. Literals and paths are read; other code is unknown. */
  private tokenArguments(tree: Node | undefined, lower: Lower): Argument[] {
    const groups: Node[][] = [[]];
    for (const token of tree?.children.slice(1, -1) ?? []) {
      if (token.type === ",") groups.push([]);
      else if (!token.type.endsWith("comment")) groups.at(-1)?.push(token);
    }
    return groups
      .filter((tokens) => tokens.length > 0)
      .map((tokens) => {
        const isNamed = tokens[1]?.type === "=";
        const value = tokens.slice(isNamed ? 2 : 0);
        const written = value.map((token) => token.text).join("");
        const path = /^&?([\w:#]+)(\(\))?$/.exec(written);
        const named = path?.[1] === undefined ? UNKNOWN : this.path(segmentsOf(path[1]));
        const literal = value.length === 1 && value[0]?.type.endsWith("literal") ? lower(value[0]) : undefined;
        return {
          name: isNamed ? tokens[0]?.text : undefined,
          value: literal ?? (path?.[2] && value[0] ? call(named, [], value[0]) : named),
        };
      });
  }

  private readonly lowerMacro: Rule = (node, lower) => {
    const macro = segmentsOf(textOf(node, "macro")).at(-1) ?? "";
    const args = this.tokenArguments(childOfType(node, "token_tree"), lower);
    const [template, ...rest] = args.map(({ value }) => value);
    if (macro === "concat") return join(args.map(({ value }) => value));
    if (/^(vec|routes|services|\w+_routes(_spec)?)$/.test(macro)) return list(args.map(({ value }) => value));
    if (!/^format(cp)?$/.test(macro) || template?.op !== "text") return UNKNOWN;
    const slot = (inner: string): Expression =>
      inner === "" ? (rest.shift() ?? UNKNOWN) : (args.find((each) => each.name === inner)?.value ?? name(inner));
    return join(
      template.text
        .split(/(\{\{|\}\}|\{[^{}]*\})/)
        .map((part, at) =>
          at % 2 === 0 ? text(part) : /^(\{\{|\}\})$/.test(part) ? text(part.charAt(0)) : slot(part.slice(1, -1)),
        ),
    );
  };

  private lowerFunction(node: Node, lower: Lower): FunctionExpression {
    const written = codeIn(field(node, "parameters")).filter(({ type }) => type !== "attribute_item");
    const annotations = attributesOf(node).map((attribute): Annotation => ({
      name: segmentsOf(attribute.firstNamedChild?.text ?? "").at(-1) ?? "",
      args: this.tokenArguments(field(attribute, "arguments"), lower),
    }));
    return {
      op: "function",
      name: textOf(node, "name").replace("r#", ""),
      line: lineOf(node),
      annotations,
      self: written[0]?.type === "self_parameter" ? "self" : undefined,
      parameters: written
        .filter(({ type }) => type !== "self_parameter")
        .map((parameter) => ({
          name: variableOf(field(parameter, "pattern") ?? parameter),
          type: lowerField(parameter, "type", lower),
        })),
      returns: lowerField(node, "return_type", lower),
      body: [returning(lower.body(field(node, "body")))],
    };
  }

  private readonly lowerImpl: Rule = (node, lower) => {
    const owner = bareTypeName(textOf(node, "type"));
    this.selfType = owner;
    const members = bindingsOf(codeIn(field(node, "body")).map(lower));
    return block(
      members.map(({ name: spelling, value }) =>
        bind(`${owner}.${spelling}`, value.op === "function" ? { ...value, owner } : value),
      ),
    );
  };

  private readonly lowerModule: Rule = (node, lower) => {
    const spelling = textOf(node, "name").replace("r#", "");
    if (!field(node, "body")) return alias(spelling, module(`mod ${spelling}`));
    if (isForTests(node)) return UNKNOWN;
    this.inlineDepth++;
    const body = statementsOf(codeIn(field(node, "body")).map(lower));
    this.inlineDepth--;
    const entries = bindingsOf(body).map((binding) => ({ name: binding.name, value: name(binding.name) }));
    const isImport = (each: Expression): number =>
      Number(each.op === "open" || (each.op === "bind" && each.isLazy === true));
    return bind(spelling, {
      op: "block",
      isScope: true,
      body: [...body.toSorted((a, b) => isImport(b) - isImport(a)), { op: "record", entries }],
    });
  };

  private readonly rules: Rules = {
    ...each("identifier type_identifier scoped_identifier scoped_type_identifier", (node) =>
      this.path(segmentsOf(node.text)),
    ),
    ...each("integer_literal boolean_literal", asText),
    ...each(
      "expression_statement parenthesized_expression await_expression try_expression unary_expression async_block else_clause generic_function",
      asFirstChild,
    ),
    ...each("reference_expression type_cast_expression", asField("value")),
    ...each("array_expression tuple_expression", asList),
    ...each("attribute_item inner_attribute_item macro_definition trait_item enum_item", skip),
    ...each("const_item static_item", (node, lower) => bind(textOf(node, "name"), lower(field(node, "value")))),
    self: asName,
    reference_type: asField("type"),
    generic_type: (node, lower) =>
      lower(
        /^(\w+::)*(Result|Option|Arc|Box)$/.test(textOf(node, "type"))
          ? field(node, "type_arguments")?.firstNamedChild
          : field(node, "type"),
      ),
    string_literal: (node) => text(unescaped(node.text.slice(1, -1))),
    raw_string_literal: (node) => text(node.firstNamedChild?.text ?? ""),
    field_expression: asMember("value", "field"),
    binary_expression: asBinary("+"),
    assignment_expression: asAssignment,
    block: (node, lower) => ({ op: "block", isScope: true, body: codeIn(node).map(lower) }),
    if_expression: (node, lower) => ({ op: "block", isConditional: true, body: [asChoice(node, lower)] }),
    match_expression: (node, lower) => ({
      op: "block",
      isConditional: true,
      body: [{ op: "either", options: codeIn(field(node, "body")).map((arm) => lower(field(arm, "value"))) }],
    }),
    let_declaration: (node, lower) => bind(variableOf(field(node, "pattern")), lower(field(node, "value"))),
    call_expression: (node, lower) =>
      call(
        lower(field(node, "function")),
        codeIn(field(node, "arguments")).map(lower).map(positional),
        field(field(node, "function"), "field") ?? node,
      ),
    macro_invocation: this.lowerMacro,
    closure_expression: (node, lower) => this.lowerFunction(node, lower),
    function_item: (node, lower) =>
      isForTests(node) ? UNKNOWN : bind(textOf(node, "name").replace("r#", ""), this.lowerFunction(node, lower)),
    struct_item(node, lower) {
      const members: Binding[] = childrenOfType(field(node, "body"), "field_declaration").map((each) =>
        bind(textOf(each, "name"), UNKNOWN, lower(field(each, "type"))),
      );
      return bind(textOf(node, "name"), {
        op: "type",
        name: textOf(node, "name"),
        line: lineOf(node),
        annotations: [],
        bases: [],
        members,
      });
    },
    struct_expression: (node, lower) => ({
      op: "record",
      type: lower(field(node, "name")),
      entries: codeIn(field(node, "body")).map((each) => ({
        name: textOf(each, "field") || each.text,
        value: lower(field(each, "value") ?? each.firstNamedChild),
      })),
    }),
    type_item: (node, lower) => alias(textOf(node, "name"), lower(field(node, "type"))),
    impl_item: this.lowerImpl,
    mod_item: this.lowerModule,
    use_declaration: (node) => block(this.imports(field(node, "argument"), [])),
    for_expression: (node, lower) => ({
      op: "each",
      name: variableOf(field(node, "pattern")),
      of: lower(field(node, "value")),
      body: [lower(field(node, "body"))],
    }),
    return_expression: asReturn,
  };
}

export const lowerFile = (root: Node, file: FileToLower): Expression[] => new FileLowering(root).lower(file);
