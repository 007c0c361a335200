import type { Node } from "../../syntax/tree.js";
import type { Declaration, DeclarationRule, Surroundings, TreeGrammar } from "../../syntax/grammar.js";
import { childOfType, childrenOfType, field } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import { retryWith } from "./respellings.js";

const FUNCTIONS = ["arrow_function", "function_expression", "generator_function"];
const WRAPPERS = ["parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"];
/** Inside a function, most calls that take a function give something else back, as `setTimeout` and `useMemo` do. */
const GIVES_FUNCTION = /\b(?:use\w*(?:Callback|Fn|Event)|debounce|throttle|memoize|once)$/;
const EXPORTS = /^(module\.)?exports\b\.?/;

/** The value itself, without parentheses, casts or the rest of an `a = b = value` chain. */
function valueOf(node: Node | undefined): Node | undefined {
  while (node && (WRAPPERS.includes(node.type) || node.type === "assignment_expression")) {
    node = field(node, "right") ?? node.firstNamedChild ?? undefined;
  }
  return node;
}

const isFunction = (node: Node | undefined): boolean => FUNCTIONS.includes(node?.type ?? "");

/** The function in `memo(() => …)` or `forwardRef(function …)`. A method's callback, as in `list.map(…)`, is not one. */
export function wrappedFunction(value: Node | undefined): Node | undefined {
  if (value?.type !== "call_expression" || !/^([A-Z]\w*\.)?[\w$]+$/.test(field(value, "function")?.text ?? ""))
    return undefined;
  const first = field(value, "arguments")?.firstNamedChild ?? undefined;
  return isFunction(first) ? first : wrappedFunction(first);
}

/** The statement around a declaration, with its `export` and `declare`. */
function statementOf(node: Node): Pick<Declaration, "extent" | "exported"> {
  let extent = node;
  let exported = false;
  for (let up = node.parent; up?.type === "export_statement" || up?.type === "ambient_declaration"; up = up.parent) {
    extent = up;
    exported = true;
  }
  return { extent, exported };
}

export const statement =
  (kind: SymbolKind) =>
  (node: Node): Declaration => ({ kind, name: field(node, "name"), ...statementOf(node) });

function keyOf(node: Node): Pick<Declaration, "name" | "spelling" | "exported"> {
  const name = field(node, "name") ?? field(node, "property") ?? field(node, "key");
  const isHidden =
    name?.type === "private_property_identifier" || childOfType(node, "accessibility_modifier")?.text === "private";
  return { name, spelling: name?.type === "string" ? name.text.slice(1, -1) : undefined, exported: !isHidden };
}

export function method(node: Node): Declaration {
  const key = keyOf(node);
  return { ...key, kind: key.name?.text === "constructor" ? "constructor" : "method" };
}

export function property(node: Node): Declaration {
  const value = valueOf(field(node, "value"));
  return { ...keyOf(node), kind: isFunction(value) ? "method" : "property", body: field(value, "body") };
}

function variable(node: Node, around: Surroundings): Declaration | Declaration[] | undefined {
  const name = field(node, "name");
  const value = valueOf(field(node, "value"));
  const mayWrap = !around.inFunction || GIVES_FUNCTION.test(field(value, "function")?.text ?? "");
  const callable = isFunction(value) ? value : mayWrap ? wrappedFunction(value) : undefined;
  const isClass = value?.type === "class";
  const list = node.parent;
  if (!name || !list) return undefined;
  if (around.inFunction && !callable && !isClass) {
    return value?.type === "object" && name.type === "identifier"
      ? { kind: "variable", name, scopeOnly: true }
      : undefined;
  }
  if (/^(await )?(require|import)\(/.test(value?.text.slice(0, 16) ?? "") || list.parent?.type === "for_statement")
    return undefined;
  const { extent, exported } = statementOf(list);
  const plain = list.firstChild?.type === "const" ? "constant" : "variable";
  if (name.type !== "identifier") {
    return childrenOfType(name, "identifier", "shorthand_property_identifier_pattern").map((each) => ({
      kind: plain,
      name: each,
      extent,
      exported,
    }));
  }
  return {
    kind: callable ? "function" : isClass ? "class" : plain,
    name,
    extent: childrenOfType(list, "variable_declarator").length === 1 ? extent : node,
    body: field(callable ?? value, "body"),
    exported,
  };
}

/** `exports.name = …`, `Type.prototype.name = …` and `object.name = function …`. */
function assignment(node: Node, around: Surroundings): Declaration | undefined {
  const left = field(node, "left");
  const value = valueOf(field(node, "right"));
  const target = left?.text ?? "";
  if (!/^[\p{L}\p{N}_$.#]+$/u.test(target)) return undefined;
  const exported = EXPORTS.test(target);
  const body = field(value, "body");
  const isClass = value?.type === "class";
  if (/^(module\.)?exports$/.test(target)) {
    const isLast = field(node, "right")?.type !== "assignment_expression";
    return body && isLast
      ? {
          kind: isClass ? "class" : "function",
          name: field(value, "name") ?? field(left, "property") ?? left,
          body,
          exported,
        }
      : undefined;
  }
  const name = field(left, "property") ?? left;
  const parts = target.replace(EXPORTS, "").split(".").slice(0, -1);
  const owner = parts.filter((part) => part !== "prototype" && part !== "this").join(".");
  if (name?.text === "prototype") return { kind: "class", name, spelling: owner, scopeOnly: true, exported };
  if (isClass || isFunction(value)) {
    const kind = isClass ? "class" : parts.length > 0 ? "method" : "function";
    return { kind, name, owner, body, exported };
  }
  if (exported && !around.inFunction) return { kind: wrappedFunction(value) ? "function" : "variable", name, owner };
  return undefined;
}

/** `function name() {}` as a value, unless what it is assigned to has the same name. */
const namedExpression =
  (kind: SymbolKind): DeclarationRule =>
  (node, around) => {
    const name = field(node, "name");
    if (!name) return defaultExport(node, kind);
    return around.name === name.text ? undefined : { kind, name, ...statementOf(node) };
  };

/** A function or a class with no name that is the default export, also inside a wrapper such as `defineEventHandler`. */
function defaultExport(node: Node, kind: SymbolKind): Declaration | undefined {
  let extent = node.parent;
  while (extent?.type === "arguments") extent = extent.parent?.parent ?? null;
  const isExported =
    extent?.type === "export_statement" && (extent === node.parent || wrappedFunction(field(extent, "value")) === node);
  return extent && isExported ? { kind, name: childOfType(extent, "default"), extent } : undefined;
}

function exportedNames(root: Node): Set<string> {
  const names = new Set<string>();
  for (const child of childrenOfType(root, "export_statement", "expression_statement")) {
    const isAssignment = child.type === "expression_statement";
    if (isAssignment ? !EXPORTS.test(child.text.slice(0, 20)) : field(child, "source")) continue;
    const value = valueOf(
      isAssignment
        ? (child.firstNamedChild ?? undefined)
        : (field(child, "value") ?? childOfType(child, "export_clause", "identifier")),
    );
    for (const item of value?.type === "object" || value?.type === "export_clause" ? value.namedChildren : [value]) {
      const name = field(item, item?.type === "pair" ? "value" : "name") ?? item;
      if (name?.type.endsWith("identifier")) names.add(name.text);
    }
  }
  return names;
}

export const grammar: TreeGrammar = {
  // Flow's annotations are near enough to TypeScript's, and a file may have them without saying so.
  input: (_path, source) => ({
    ...(/@flow\b/.test(source.slice(0, 2_000)) ? { wasm: "tsx" } : { wasm: "javascript", dialect: "tsx" }),
    source,
    retry: retryWith(),
  }),
  declarations: {
    function_declaration: statement("function"),
    generator_function_declaration: statement("function"),
    class_declaration: statement("class"),
    function_expression: namedExpression("function"),
    generator_function: namedExpression("function"),
    arrow_function: (node, around) => (around.name || around.inFunction ? undefined : defaultExport(node, "function")),
    class: namedExpression("class"),
    method_definition: method,
    field_definition: property,
    public_field_definition: property,
    pair: (node) => (isFunction(valueOf(field(node, "value"))) ? property(node) : undefined),
    variable_declarator: variable,
    assignment_expression: assignment,
  },
  closures: [...FUNCTIONS, "class_static_block"],
  comments: ["comment"],
  decorators: ["decorator"],
  strings: ["string", "template_string", "regex", "jsx_text"],
  interpolations: ["template_substitution"],
  exportedNames,
};
