// Call facts of TypeScript, JavaScript and Vue's scripts, whose files import each other freely.
import type { Node } from "web-tree-sitter";
import type { CallRules, NodeReader } from "../../model/call-rules.js";
import type { FactBuilder } from "../../model/fact-builder.js";
import type { Call, Expression, Relation } from "../../model/facts.js";
import {
  builtin,
  either,
  elementOf,
  forTypes,
  ignore,
  instanceOf,
  mentionIn,
  readBinary,
  readBlock,
  readConditional,
  readDecorator,
  readInner,
  readList,
  readLiteral,
  readName,
  readReturn,
  readSubscript,
  receiverOr,
  selfOf,
  spelt,
  UNKNOWN,
  valueOf,
  words,
} from "../expressions.js";
import { childOfType, childrenOfType, field, vscodeWasm } from "../nodes.js";
import { addBase, declareInstead, readAssignment } from "./assignments.js";
import { readComment } from "./doc-types.js";
import { DEFAULT_EXPORT, unquote } from "./import-syntax.js";
import { readExport, readImport } from "./imports.js";
import { modules } from "./modules.js";
import {
  bindPattern,
  CALL_MEMBER,
  declareTypeParameters,
  declareValue,
  isDefinition,
  keyOf,
  readClass,
  readFunction,
  readMethod,
  readProperty,
  TYPE_READERS,
  withoutWrappers,
} from "./types.js";

const ownModule = (facts: FactBuilder): Expression => facts.module(`/${facts.path}`);

function objectOf(node: Node, facts: FactBuilder, bases: Expression[] = []): Expression {
  const outer = selfOf(facts, node);
  const definition = facts.declareType(node, {
    header: () => bases,
    members(owner) {
      const self = instanceOf(valueOf(owner));
      let last: Expression | undefined;
      for (const member of node.type === "object" ? node.namedChildren : []) {
        // Only a method is called on the object. An arrow function or a value keeps the `this` from outside.
        const type = withoutWrappers(field(member, "value"))?.type ?? member.type;
        const value = /^(method|function|generator)_/.test(type) ? self : outer;
        const reach = { from: member.startIndex, to: Infinity, isHoisted: false };
        if (value !== last) facts.declare("variable", spelt("this", node), { value, reach, scope: facts.scope.parent });
        last = value;
        if (member.type === "pair") declareValue(keyOf(member), field(member, "value"), facts);
        else if (member.type === "shorthand_property_identifier")
          facts.declare("variable", member, { value: facts.use(member) });
        else if (member.type === "spread_element") owner.bases?.push(facts.read(member.firstNamedChild));
        else facts.read(member);
      }
    },
  });
  return instanceOf(valueOf(definition));
}

function invoke(node: Node, facts: FactBuilder, callee: Expression, relation?: Relation): Call {
  const list = field(node, "arguments");
  const args = list?.type === "arguments" ? list.namedChildren : list ? [list] : [];
  return facts.call(callee, args, relation, facts.readTypes(field(node, "type_arguments")?.namedChildren));
}

const readCall: NodeReader = (node, facts) => {
  const callee = field(node, "function");
  const first = field(node, "arguments")?.firstNamedChild ?? undefined;
  const written = callee && callee.endIndex - callee.startIndex < 16 ? callee.text : "";
  if ((written === "require" || written === "import") && first?.type === "string") return facts.module(unquote(first));
  if (written === "Object.create") return objectOf(node, facts, [facts.read(first)]);
  if (written === "Object.freeze") return facts.read(first);
  if (written === "super") {
    const name = mentionIn(facts.enclosing(({ kind }) => kind === "type")?.bases?.[0]);
    return invoke(node, facts, name ? facts.use(spelt(name.name, callee), name.of) : UNKNOWN);
  }
  const method = field(callee, "property")?.text;
  const target = facts.read(callee);
  if (target.op === "reference" && target.of?.op === "reference" && /^(call|apply|bind)$/.test(method ?? "")) {
    const result = invoke(node, facts, target);
    if (method === "bind") return either(target.of, result);
    return either(facts.call(target.of), result);
  }
  const call = invoke(node, facts, target);
  const [type, base] = target.op === "reference" && target.name === "inherits" ? call.args : [];
  if (type && base) addBase(node, instanceOf(type), instanceOf(base), facts);
  return call;
};

const readMember: NodeReader = (node, facts) => {
  const object = facts.read(field(node, "object"));
  const name = field(node, "property");
  if (name?.text === "exports" && field(node, "object")?.text === "module") return ownModule(facts);
  return name?.text === "prototype" ? instanceOf(object) : facts.use(name, object);
};

const readDeclarator: NodeReader = (node, facts) => {
  const name = field(node, "name");
  const written = facts.readType(field(node, "type"));
  if (name?.type === "identifier") return void declareValue(name, field(node, "value"), facts, written);
  const value = facts.read(field(node, "value"));
  bindPattern(name, written ?? value, facts);
};

const readLoop: NodeReader = (node, facts) =>
  facts.within(node, () => {
    const collection = facts.read(field(node, "right"));
    if (field(node, "kind"))
      bindPattern(
        field(node, "left"),
        field(node, "operator")?.type === "of" ? elementOf(collection) : builtin(),
        facts,
      );
    facts.read(field(node, "body"));
  });

const readElement: NodeReader = (node, facts) => {
  const name = field(node, "name");
  if (name && /^[A-Z]|\./.test(name.text)) facts.call(facts.read(name), undefined, "renders");
  for (const attribute of node.childrenForFieldName("attribute")) facts.read(attribute);
};

const readInterface: NodeReader = (node, facts) => {
  facts.declareType(node, {
    name: field(node, "name"),
    traits: { space: "type", isAbstract: true },
    self: "this",
    header(owner) {
      declareTypeParameters(node, owner, facts);
      return facts.readTypes(childOfType(node, "extends_type_clause")?.namedChildren);
    },
    members: () => facts.readChildren(field(node, "body")),
  });
};

const readTypeAlias: NodeReader = (node, facts) =>
  facts.declareTypeAlias(node, field(node, "name"), (alias) => {
    declareTypeParameters(node, alias, facts);
    return facts.readType(field(node, "value"));
  });

const readAssertion: NodeReader = (node, facts) => {
  const value = facts.read(node.firstNamedChild);
  const written = node.namedChildCount > 1 ? facts.readType(node.lastNamedChild) : undefined;
  if (written) facts.expect(value, written);
  return written && node.type === "as_expression" ? written : value;
};

export const rules: CallRules = {
  languages: ["typescript", "javascript", "vue"],
  wasms: ["typescript", "tsx", "javascript"].map(vscodeWasm),
  readFile(root, facts) {
    const exports = { ...facts.scope };
    facts.exports.push({ namespace: "", scope: exports });
    for (const name of ["exports", "this"])
      facts.declare("variable", spelt(name, root), {
        value: name === "this" ? UNKNOWN : ownModule(facts),
      });
    facts.readChildren(root);
  },
  readers: {
    ...forTypes("identifier", readName),
    ...forTypes("statement_block for_statement switch_body class_static_block", readBlock),
    ...forTypes("parenthesized_expression await_expression non_null_expression sequence_expression", readInner),
    ...forTypes("string number regex jsx_closing_element jsx_text", () => builtin()),
    ...forTypes("function_declaration generator_function_declaration function_signature", (node, facts) =>
      readFunction(node, facts, field(node, "name")),
    ),
    ...forTypes("function_expression generator_function", (node, facts) =>
      facts.within(node, () => readFunction(node, facts, field(node, "name"))),
    ),
    ...forTypes("class_declaration abstract_class_declaration class", (node, facts) => readClass(node, facts)),
    ...forTypes("method_definition method_signature abstract_method_signature", readMethod),
    ...forTypes("public_field_definition field_definition property_signature", readProperty),
    ...forTypes("call_signature construct_signature", (node, facts) =>
      readFunction(node, facts, spelt(CALL_MEMBER, node)),
    ),
    ...forTypes("jsx_opening_element jsx_self_closing_element", readElement),
    ...forTypes("as_expression satisfies_expression", readAssertion),
    ...forTypes("internal_module module", (node, facts) => {
      facts.within(
        node,
        () => facts.readChildren(field(node, "body")),
        facts.declare("namespace", field(node, "name")),
      );
    }),
    ...forTypes("index_signature type_annotation type_arguments", ignore),
    comment: readComment,
    arrow_function: (node, facts) => readFunction(node, facts),
    this: (node, facts) => receiverOr(selfOf(facts, node)),
    super: (node, facts) => ({ op: "super", of: selfOf(facts, node) }),
    template_string: readLiteral,
    array: readList,
    object: (node, facts) => objectOf(node, facts),
    call_expression: readCall,
    new_expression(node, facts) {
      const type = facts.read(field(node, "constructor"));
      const call = invoke(node, facts, type, "instantiates");
      return either(instanceOf(type, facts.readTypes(field(node, "type_arguments")?.namedChildren)), call);
    },
    decorator: readDecorator,
    member_expression: readMember,
    subscript_expression: readSubscript("object"),
    ternary_expression: readConditional,
    binary_expression: readBinary,
    assignment_expression: readAssignment,
    variable_declarator: readDeclarator,
    for_in_statement: readLoop,
    catch_clause: (node, facts) =>
      facts.within(node, () => {
        bindPattern(field(node, "parameter"), UNKNOWN, facts);
        facts.read(field(node, "body"));
      }),
    return_statement: readReturn,
    interface_declaration: readInterface,
    type_alias_declaration: readTypeAlias,
    enum_declaration: (node, facts) => {
      facts.declare("variable", field(node, "name"), { value: builtin() });
      for (const member of childrenOfType(field(node, "body"), "enum_assignment")) facts.read(field(member, "value"));
    },
    import_statement: readImport,
    export_statement: (node, facts) =>
      readExport(node, facts, (value, name) =>
        isDefinition(value) ? declareInstead(name, value, facts) : facts.read(value),
      ),
  },
  typeReaders: TYPE_READERS,
  modules,
  methodPattern: (name) =>
    String.raw`(?:^|[{,;]|\b(?:async|static|get|public|private|protected|override|abstract|readonly))[ \t*]*${name}\??\s*(?:[<:=]|\([^;\n]*(?:[{(,]|\):.*)$|\([^()\n]*\)\s*[:{])|\.${name}\s*=[^=]`,
  defaultExport: DEFAULT_EXPORT,
  callMember: CALL_MEMBER,
  commonMethods:
    words(`add addEventListener apply assign at bind call catch clear close concat delete emit end endsWith entries error every exec filter finally find
    findIndex flat flatMap forEach get has hasOwnProperty includes indexOf join json keys log map match next off on once open parse pipe pop push read reduce reject
    removeEventListener replace resolve return reverse send set shift slice some sort splice split startsWith test text then throw toJSON toLowerCase toString
    toUpperCase trim unshift valueOf values warn write`),
  elementMethods: words("at find findLast get pop shift"),
  collectionMethods: words("concat filter reverse slice sort toReversed toSorted values"),
};
