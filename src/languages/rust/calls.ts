import type { Node } from "web-tree-sitter";
import type { CallRules, NodeReader } from "../../model/call-rules.js";
import type { FactBuilder } from "../../model/fact-builder.js";
import type { Definition, Expression } from "../../model/facts.js";
import {
  builtin,
  either,
  elementOf,
  forTypes,
  ignore,
  instanceOf,
  readCast,
  readField,
  readInner,
  readInnerType,
  readList,
  readLiteral,
  readName,
  readSubscript,
  receiverOr,
  selfOf,
  spelt,
  UNKNOWN,
  useOfType,
  valueOf,
  words,
} from "../expressions.js";
import { childOfType, childrenOfType, field, vscodeWasm } from "../nodes.js";
import { readTokens } from "./macros.js";
import { CRATES, modules } from "./modules.js";
import { pathOf, readUse } from "./paths.js";
import { bind } from "./patterns.js";

/** Types that hand their contents' methods on. */
const POINTERS = words(
  "Box Arc Rc Pin Cow LazyCell LazyLock ManuallyDrop Ref RefCell RefMut MutexGuard RwLockReadGuard RwLockWriteGuard",
);
/** Methods whose result has the same methods as their receiver. */
const SAME_OBJECT = words("clone as_ref as_mut borrow borrow_mut to_owned");

const readModule: NodeReader = (node, facts) => {
  const [name, body] = [field(node, "name"), field(node, "body")];
  const outer = facts.enclosing(({ kind }) => kind === "namespace");
  if (!body)
    return void facts.declare("alias", name, {
      value: facts.module(`mod ${outer ? `${outer.name}/` : ""}${name?.text}`),
      space: "type",
    });
  const module = facts.declare("namespace", name, { space: "type" });
  const readBody = (): void => {
    facts.declare("alias", spelt("self::", node), { value: valueOf(module) });
    facts.declare("alias", spelt("super::", node), { value: outer ? valueOf(outer) : facts.module("self") });
    facts.readChildren(body);
  };
  facts.within(node, readBody, module);
};

function declareTypeParameters(node: Node, owner: Definition, facts: FactBuilder): void {
  const predicates = childrenOfType(childOfType(node, "where_clause"), "where_predicate");
  for (const each of childrenOfType(field(node, "type_parameters"), "type_parameter")) {
    const name = field(each, "name");
    const bounded = [each, ...predicates.filter((predicate) => field(predicate, "left")?.text === name?.text)];
    facts.declareTypeParameter(
      owner,
      name,
      facts.readTypes(bounded.flatMap((holder) => field(holder, "bounds")?.namedChildren ?? [])),
    );
  }
}

const readFunction: NodeReader = (node, facts) =>
  facts.declareFunction(node, {
    name: field(node, "name"),
    body: field(node, "body"),
    returnsBody: true,
    signature(definition) {
      declareTypeParameters(node, definition, facts);
      for (const each of field(node, "parameters")?.namedChildren ?? []) {
        const pattern = field(each, "pattern") ?? each;
        if (/^self|comment$|^attribute/.test(pattern.type)) continue;
        bind(pattern, valueOf(facts.declareParameter(undefined, facts.readType(field(each, "type")))), each, facts);
      }
      return facts.readType(field(node, "return_type")) ?? (node.type === "closure_expression" ? undefined : builtin());
    },
  });

const readType: NodeReader = (node, facts) => {
  const body = field(node, "body");
  facts.declareType(node, {
    name: field(node, "name"),
    traits: { isAbstract: node.type === "trait_item" },
    self: "self",
    header(owner) {
      declareTypeParameters(node, owner, facts);
      if (node.type !== "impl_item") return facts.readTypes(field(node, "bounds")?.namedChildren);
      owner.attachedTo = facts.readType(field(node, "type"));
      const trait = field(node, "trait");
      const target = trait?.text.endsWith("Deref") ? field(childOfType(body, "type_item"), "type") : undefined;
      const isBlanket = owner.typeParameters?.some(({ name }) => name === field(node, "type")?.text);
      Object.assign(owner, { isExtension: isBlanket });
      return facts.readTypes(target ? [target] : trait ? [trait] : []);
    },
    members() {
      const positional = body?.type === "ordered_field_declaration_list" ? body.childrenForFieldName("type") : [];
      positional.forEach((type, index) =>
        facts.declare("variable", spelt(String(index), type), { value: facts.readType(type), space: "field" }),
      );
      facts.readChildren(body);
    },
  });
};

/** One with named fields is a type that has its enum's methods, and one with a tuple is a function. */
const readVariant: NodeReader = (node, facts) => {
  const [name, body, value] = [field(node, "name"), field(node, "body"), selfOf(facts, node, "self")];
  if (!body) facts.declare("variable", name, { value });
  else if (body.type === "field_declaration_list")
    facts.declareType(node, { name, header: () => [value], members: () => facts.readChildren(body) });
  else
    facts.declareFunction(node, {
      name,
      traits: { isAbstract: false },
      signature() {
        for (const type of body.childrenForFieldName("type")) facts.declareParameter(undefined, facts.readType(type));
        return value;
      },
    });
};

const readCall: NodeReader = (node, facts) => {
  const written = field(node, "function");
  const callee = written?.type === "generic_function" ? field(written, "function") : written;
  const args = field(node, "arguments")?.namedChildren;
  const target =
    callee?.type === "field_expression"
      ? facts.use(field(callee, "field"), facts.read(field(callee, "value")))
      : facts.read(callee);
  const call = facts.call(target, args, "calls", facts.readTypes(field(written, "type_arguments")?.namedChildren));
  if (target.op !== "reference") return call;
  const [first = UNKNOWN] = call.args;
  const owner = field(callee, "path")?.text ?? "";
  if (POINTERS.has(owner)) return first;
  if (!target.of && (target.name === "Some" || target.name === "Ok")) return builtin(first);
  if (target.of && (SAME_OBJECT.has(target.name) || (owner !== "" && /^(default|from)$/.test(target.name))))
    return instanceOf(target.of);
  return call;
};

const readBlock: NodeReader = (node, facts) =>
  facts.within(node, () => node.namedChildren.map((child) => facts.read(child)).at(-1));

const readMatch: NodeReader = (node, facts) => {
  const value = facts.read(field(node, "value"));
  const readArm = (arm: Node): Expression => {
    const pattern = field(arm, "pattern");
    bind(pattern?.firstNamedChild, value, pattern?.firstNamedChild ?? arm, facts);
    facts.read(field(pattern, "condition"));
    return facts.read(field(arm, "value"));
  };
  return either(
    ...childrenOfType(field(node, "body"), "match_arm")
      .map((arm) => facts.within(arm, () => readArm(arm)))
      .slice(0, 2),
  );
};

const readGeneric: NodeReader = (node, facts) => {
  const type = pathOf(field(node, "type"), facts, "type");
  const name = type.op === "reference" ? type.name : "";
  const args = facts.readTypes(field(node, "type_arguments")?.namedChildren.filter((each) => each.type !== "lifetime"));
  return POINTERS.has(name) || name === "Future"
    ? args[0]
    : instanceOf(type, name === "Result" ? args.slice(0, 1) : args);
};

export const rules: CallRules = {
  languages: ["rust"],
  wasms: [vscodeWasm("rust")],
  readFile(root, facts) {
    facts.importAll(facts.module(CRATES));
    facts.exports.push({ namespace: "", scope: facts.enter(root) });
    for (const name of ["self", "super"])
      facts.declare("alias", spelt(`${name}::`, root), { value: facts.module(name) });
    facts.readChildren(root);
  },
  readers: {
    ...forTypes("function_item function_signature_item closure_expression", readFunction),
    ...forTypes("struct_item enum_item union_item trait_item impl_item", readType),
    ...forTypes("block if_expression while_expression", readBlock),
    ...forTypes(
      "parenthesized_expression await_expression reference_expression unary_expression else_clause unsafe_block async_block",
      readInner,
    ),
    ...forTypes("line_comment block_comment attribute_item inner_attribute_item macro_definition", ignore),
    ...forTypes("string_literal integer_literal binary_expression", readLiteral),
    ...forTypes(
      "const_item static_item",
      (node, facts) =>
        void facts.declare("variable", field(node, "name"), {
          value: readCast("value", "type")(node, facts) ?? UNKNOWN,
        }),
    ),
    ...forTypes("let_declaration let_condition", (node, facts) => {
      const value = facts.read(field(node, "value"));
      facts.read(field(node, "alternative"));
      bind(field(node, "pattern"), facts.readType(field(node, "type")) ?? value, node, facts);
    }),
    use_declaration: (node, facts) => readUse(field(node, "argument"), undefined, facts),
    extern_crate_declaration(node, facts) {
      const name = field(node, "name");
      const value =
        name?.text === "self" ? facts.module("crate") : facts.mention(name, undefined, facts.module(CRATES));
      facts.declare("alias", field(node, "alias") ?? name, { value });
    },
    mod_item: readModule,
    type_item: (node, facts) =>
      facts.declareTypeAlias(node, field(node, "name"), (alias) => {
        declareTypeParameters(node, alias, facts);
        return facts.readType(field(node, "type"));
      }),
    field_declaration: (node, facts) =>
      void facts.declare("variable", field(node, "name"), {
        value: facts.readType(field(node, "type")),
        space: "field",
      }),
    enum_variant: readVariant,
    associated_type: (node, facts) =>
      void facts.declare("type-alias", field(node, "name"), {
        value: either(...facts.readTypes(field(node, "bounds")?.namedChildren)),
      }),
    for_expression: (node, facts) =>
      facts.within(node, () => {
        bind(field(node, "pattern"), elementOf(facts.read(field(node, "value"))), field(node, "value") ?? node, facts);
        facts.read(field(node, "body"));
      }),
    match_expression: readMatch,
    identifier: readName,
    self: (node, facts) => selfOf(facts, node, "self"),
    scoped_identifier: (node, facts) => facts.use(field(node, "name"), pathOf(field(node, "path"), facts, "type")),
    field_expression: (node, facts) => facts.mention(field(node, "field"), "field", facts.read(field(node, "value"))),
    generic_function: readField("function"),
    call_expression: readCall,
    struct_expression(node, facts) {
      facts.read(field(node, "body"));
      const type = pathOf(field(node, "name"), facts, "type");
      if (type.op === "reference" && type.name !== "self")
        facts.call(useOfType(type, facts), undefined, "instantiates");
      return instanceOf(type);
    },
    macro_invocation: (node, facts) => void facts.within(node, () => facts.read(childOfType(node, "token_tree"))),
    token_tree: readTokens,
    try_expression: (node, facts) => elementOf(facts.read(node.firstNamedChild)),
    index_expression: readSubscript("value"),
    array_expression: readList,
    tuple_expression: (node, facts) => builtin(...node.namedChildren.map((each) => facts.read(each))),
    type_cast_expression: readCast("value", "type"),
  },
  typeReaders: {
    ...forTypes("reference_type pointer_type abstract_type dynamic_type bracketed_type type_binding", readInnerType),
    ...forTypes("type_identifier scoped_type_identifier", (node, facts) =>
      node.text === "Self" ? receiverOr(selfOf(facts, node, "self")) : instanceOf(pathOf(node, facts, "type")),
    ),
    ...forTypes("generic_type generic_type_with_turbofish", readGeneric),
    ...forTypes("tuple_type unit_type", (node, facts) => builtin(...facts.readTypes(node.namedChildren))),
    primitive_type: (node, facts) => instanceOf(facts.mention(node, "type")),
    bounded_type: (node, facts) => either(...facts.readTypes(node.namedChildren)),
    qualified_type: (node, facts) => facts.readType(field(node, "type")),
    array_type: (node, facts) => builtin(facts.readType(field(node, "element")) ?? UNKNOWN),
  },
  modules,
  methodPattern: (name) => String.raw`\bfn +${name}\b`,
  hasExtensions: true,
  commonMethods:
    words(`and_then as_ref as_str call clone collect contains default eq expect extend filter fmt from get get_mut insert into into_inner into_iter is_empty
    is_none is_some iter join len lock map map_err new next ok parse poll push read remove send take to_owned to_string try_from try_into unwrap write`),
  elementMethods: words("expect unwrap unwrap_or unwrap_or_default unwrap_or_else"),
  collectionMethods: words(
    "cloned context copied filter find first get get_mut into_iter iter iter_mut last lock map_err next ok ok_or ok_or_else pop read rev take values with_context write",
  ),
};
