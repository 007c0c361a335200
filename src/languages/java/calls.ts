import type { Node } from "web-tree-sitter";
import type { CallRules, NodeReader } from "../../model/call-rules.js";
import type { FactBuilder } from "../../model/fact-builder.js";
import type { Definition, Expression } from "../../model/facts.js";
import {
  builtin,
  elementOf,
  forTypes,
  ignore,
  instanceOf,
  mentionIn,
  readBlock,
  readCast,
  readConditional,
  readInner,
  readInnerType,
  readLiteral,
  readName,
  readReturn,
  readSubscript,
  readTypeName,
  selfOf,
  spelt,
  UNKNOWN,
  useOfType,
  valueOf,
  words,
} from "../expressions.js";
import { namespaceResolver } from "../namespaces.js";
import { childOfType, childrenOfType, field, vscodeWasm } from "../nodes.js";
import { captures, fileScan } from "../scans.js";
import { splitAtPackage } from "./import-syntax.js";

const headerOf = fileScan((text) => ({
  namespaces: [captures(text, /^[ \t]*package\s+([\w.]+)\s*;/gm)[0] ?? ""],
  declared: new Set(captures(text, /\b(?:class|interface|enum|record)\s+([\p{Lu}_][\p{L}\p{N}_]*)/gu)),
  imports: captures(text, /^import\s+(?:static\s+)?([\w.]*\w)/gm),
}));

/** A dotted name, from the root package. */
const pathOf = (node: Node, facts: FactBuilder): Expression =>
  node.text.split(".").reduce((of, part) => facts.mention(spelt(part.trim(), node), undefined, of), facts.module(""));

const readImport: NodeReader = (node, facts) => {
  const path = childOfType(node, "scoped_identifier", "identifier");
  if (!path) return;
  const imported = pathOf(path, facts);
  if (childOfType(node, "asterisk")) facts.importAll(imported);
  else
    facts.declare("alias", field(path, "name") ?? path, {
      value: imported.op === "reference" ? { ...imported, of: ownerOf(path, node, facts) } : imported,
    });
};

/** A type's package is named outright, so that one from outside the repository is known to be foreign. */
function ownerOf(path: Node, declaration: Node, facts: FactBuilder): Expression {
  const { packageName, below } = splitAtPackage(field(path, "scope")?.text ?? "");
  return below.reduce((of, part) => facts.mention(spelt(part, declaration), "type", of), facts.module(packageName));
}

function declareTypeParameters(node: Node, owner: Definition, facts: FactBuilder): void {
  for (const each of field(node, "type_parameters")?.namedChildren ?? []) {
    facts.declareTypeParameter(
      owner,
      childOfType(each, "type_identifier"),
      facts.readTypes(childOfType(each, "type_bound")?.namedChildren),
    );
  }
}

const readFunction: NodeReader = (node, facts) => {
  const body = field(node, "body");
  return facts.declareFunction(node, {
    name: field(node, "name"),
    // A constructor is found through its class, so its own name matches no call.
    traits: {
      space: node.type.includes("constructor") ? "field" : "method",
      isSealed: childOfType(childOfType(node, "modifiers"), "private", "static") !== undefined,
    },
    body,
    returnsBody: node.type === "lambda_expression" && body?.type !== "block",
    signature(definition) {
      facts.read(childOfType(node, "modifiers"));
      declareTypeParameters(node, definition, facts);
      const list = field(node, "parameters");
      for (const each of list?.type === "identifier"
        ? [list]
        : childrenOfType(list, "identifier", "formal_parameter", "spread_parameter")) {
        if (each.type !== "spread_parameter")
          facts.declareParameter(field(each, "name") ?? each, facts.readType(field(each, "type")));
        else
          facts.declareParameter(field(each.lastNamedChild, "name"), facts.readType(each.namedChildren.at(-2)), "rest");
      }
      return facts.readType(field(node, "type"));
    },
  });
};

function declareClass(node: Node, body: Node | undefined, facts: FactBuilder, base?: Expression): Definition {
  facts.read(childOfType(node, "modifiers"));
  return facts.declareType(node, {
    name: base ? undefined : field(node, "name"),
    traits: { space: "type", isAbstract: node.type === "interface_declaration" },
    self: "this",
    header(owner) {
      if (base) return [base];
      declareTypeParameters(node, owner, facts);
      const clauses = childrenOfType(node, "superclass", "super_interfaces", "extends_interfaces");
      return facts.readTypes(clauses.flatMap((clause) => (childOfType(clause, "type_list") ?? clause).namedChildren));
    },
    members() {
      for (const component of childrenOfType(field(node, "parameters"), "formal_parameter")) {
        const [name, value] = [field(component, "name"), facts.readType(field(component, "type"))];
        facts.declare("variable", name, { value });
        facts.declare("function", name, { value, space: "method", parameters: [] });
      }
      facts.readChildren(body);
    },
  });
}

const readVariables: NodeReader = (node, facts) => {
  const type = field(node, "type");
  const written = type?.text === "var" ? undefined : facts.readType(type);
  for (const each of node.type === "resource" ? [node] : childrenOfType(node, "variable_declarator")) {
    const value = facts.read(field(each, "value") ?? (field(each, "name") ? undefined : each.firstNamedChild));
    if (facts.scope.owner?.kind === "type") facts.declare("variable", field(each, "name"), { value: written });
    else facts.declareLocal(field(each, "name"), written ?? value, field(each, "name") ?? each);
  }
};

/** A name before a dot is a variable if there is one, and else a type or a package. */
function qualifierOf(node: Node | null | undefined, facts: FactBuilder): Expression {
  const value = facts.read(node);
  if (value.op !== "reference" || (node?.type !== "identifier" && node?.type !== "field_access")) return value;
  const asType = facts.mention(spelt(value.name, node), "type", value.of);
  return { op: "either", options: /^\p{Lu}/u.test(value.name) ? [value, asType] : [value] };
}

const readCreation: NodeReader = (node, facts) => {
  const type = facts.readType(field(node, "type")) ?? UNKNOWN;
  facts.call(useOfType(mentionIn(type), facts), field(node, "arguments")?.namedChildren, "instantiates");
  const body = childOfType(node, "class_body");
  return body ? instanceOf(valueOf(declareClass(node, body, facts, type))) : type;
};

const readConstructorCall: NodeReader = (node, facts) => {
  const owner = facts.enclosing(({ kind }) => kind === "type");
  const name = field(node, "constructor")?.type === "this" ? owner?.name : mentionIn(owner?.bases?.[0])?.name;
  facts.call(name ? facts.use(spelt(name, node), undefined, "type") : UNKNOWN, field(node, "arguments")?.namedChildren);
};

export const rules: CallRules = {
  languages: ["java"],
  wasms: [vscodeWasm("java")],
  readFile(root, facts) {
    const namespace =
      childOfType(childOfType(root, "package_declaration"), "scoped_identifier", "identifier")?.text ?? "";
    facts.importAll(facts.module(namespace));
    for (const declaration of childrenOfType(root, "import_declaration")) readImport(declaration, facts);
    facts.importAll(facts.module(""));
    facts.exports.push({ namespace, scope: facts.enter(root) });
    facts.readChildren(root);
  },
  readers: {
    ...forTypes("import_declaration package_declaration module_declaration line_comment block_comment", ignore),
    ...forTypes(
      "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration",
      (node, facts) => {
        declareClass(node, field(node, "body"), facts);
      },
    ),
    ...forTypes(
      "method_declaration annotation_type_element_declaration constructor_declaration compact_constructor_declaration lambda_expression",
      readFunction,
    ),
    ...forTypes("field_declaration constant_declaration local_variable_declaration resource", readVariables),
    ...forTypes(
      "block constructor_body for_statement try_with_resources_statement catch_clause switch_block",
      readBlock,
    ),
    ...forTypes("string_literal decimal_integer_literal binary_expression", readLiteral),
    ...forTypes("annotation marker_annotation", (node, facts) => {
      facts.call(facts.use(field(node, "name"), undefined, "type"), undefined, "decorates");
    }),
    enum_constant(node, facts) {
      const value = selfOf(facts, node);
      facts.declare("variable", field(node, "name"), { value });
      facts.read(field(node, "arguments"));
      if (field(node, "body")) declareClass(node, field(node, "body"), facts, value);
    },
    enhanced_for_statement: (node, facts) =>
      facts.within(node, () => {
        const element = elementOf(facts.read(field(node, "value")));
        facts.declareLocal(
          field(node, "name"),
          field(node, "type")?.text === "var" ? element : facts.readType(field(node, "type")),
          field(node, "value") ?? node,
        );
        facts.read(field(node, "body"));
      }),
    catch_formal_parameter: (node, facts) =>
      facts.declareLocal(field(node, "name"), facts.readType(childOfType(node, "catch_type")), node),
    instanceof_expression(node, facts) {
      facts.read(field(node, "left"));
      facts.declareLocal(field(node, "name"), facts.readType(field(node, "right")), node);
    },
    type_pattern: (node, facts) => facts.declareLocal(node.lastNamedChild, facts.readType(node.firstNamedChild), node),
    identifier: readName,
    this: (node, facts) => selfOf(facts, node),
    super: (node, facts) => ({ op: "super", of: selfOf(facts, node) }),
    field_access(node, facts) {
      const object = qualifierOf(field(node, "object"), facts);
      return field(node, "field")?.type === "this" ? instanceOf(object) : facts.use(field(node, "field"), object);
    },
    method_invocation(node, facts) {
      const object = field(node, "object");
      return facts.call(
        facts.use(field(node, "name"), object && qualifierOf(object, facts), "method"),
        field(node, "arguments")?.namedChildren,
      );
    },
    method_reference(node, facts) {
      const type = instanceOf(qualifierOf(node.firstNamedChild, facts));
      if (node.lastChild?.type !== "new") facts.use(node.lastChild, type, "method");
    },
    object_creation_expression: readCreation,
    explicit_constructor_invocation: readConstructorCall,
    class_literal: (node, facts) => builtin(facts.readType(node.firstNamedChild) ?? UNKNOWN),
    cast_expression: readCast("value", "type"),
    array_access: readSubscript("array"),
    parenthesized_expression: readInner,
    assignment_expression: readInner,
    ternary_expression: readConditional,
    return_statement: readReturn,
  },
  typeReaders: {
    ...forTypes("annotated_type wildcard catch_type", readInnerType),
    ...forTypes("integral_type floating_point_type boolean_type void_type", () => builtin()),
    type_identifier: readTypeName,
    array_type: (node, facts) => builtin(facts.readType(field(node, "element")) ?? UNKNOWN),
    scoped_type_identifier(node, facts) {
      const outer = facts.readType(node.firstNamedChild);
      return instanceOf(facts.mention(node.lastNamedChild, "type", outer?.op === "instance" ? outer.type : outer));
    },
    generic_type(node, facts) {
      const plain = facts.readType(node.firstNamedChild);
      return plain?.op === "instance"
        ? { ...plain, args: facts.readTypes(childOfType(node, "type_arguments")?.namedChildren) }
        : plain;
    },
  },
  modules: (files) => namespaceResolver(files, "java", headerOf),
  methodPattern: (name) => String.raw`[\w>\]] +(?<!\b(?:return|new|else|throw) +)${name} *\(`,
  hasImplicitReceiver: true,
  checksArity: true,
  commonMethods: words(
    "add append apply build clear close contains equals forEach get getClass getKey getMessage getName getValue hasNext hashCode isEmpty iterator length map next put read remove run set size stream toString write",
  ),
  elementMethods: words(
    "get getFirst getLast getOrDefault getValue next orElse orElseGet orElseThrow peek poll pop computeIfAbsent",
  ),
  collectionMethods: words("distinct filter findAny findFirst iterator limit skip sorted stream subList toList values"),
};
