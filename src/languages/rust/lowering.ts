import { present } from "../../collections.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import {
  builtin,
  either,
  elementOf,
  instanceOf,
  literal,
  mentionIn,
  receiverOr,
  recordOf,
  resultOf,
  typed,
  UNKNOWN,
  valueOf,
} from "../../model/expressions.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import type { Definition, Entry, Expression } from "../../model/model.js";
import {
  forTypes,
  functionType,
  ignore,
  readAssignmentTo,
  readBinary,
  readCast,
  readField,
  readInner,
  readInnerType,
  readList,
  readName,
  readReturn,
  readSubscript,
  readText,
  readTuple,
  selfOf,
  unescaped,
  useOfType,
} from "../../model/readers.js";
import type { FamilyRules } from "../../resolve/family.js";
import { bareTypeName, childOfType, childrenOfType, codeIn, field, words } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";
import { attributeArguments, readMacro, readMacroRules, readTokens } from "./macros.js";
import { CRATES, modules } from "./modules.js";
import { pathOf, readUse } from "./paths.js";
import { bind } from "./patterns.js";

/** Types that hand their contents' methods on. */
const POINTERS = words(
  "Box Arc Rc Pin Cow LazyCell LazyLock ManuallyDrop Ref RefCell RefMut MutexGuard RwLockReadGuard RwLockWriteGuard",
);
/** Methods whose result has the same methods as their receiver. */
const SAME_OBJECT = words("clone as_ref as_mut borrow borrow_mut to_owned");

const readAttribute: NodeReader = (node, model) => {
  const attribute = node.firstNamedChild;
  const isForTests = /^(cfg\(test\)|(\w+::)*test\b)/.test(attribute?.text ?? "");
  const name = isForTests ? "test" : bareTypeName(attribute?.firstNamedChild?.text ?? "");
  model.annotate(name, () => attributeArguments(field(attribute, "arguments"), model));
};

/** An item that is compiled only for tests has its names, but is no part of what the program runs. */
const unlessForTests =
  (reader: NodeReader): NodeReader =>
  (node, model) =>
    model.annotations?.some(({ name }) => name === "test")
      ? void model.collect(() => reader(node, model))
      : reader(node, model);

const inlinePathOf = (module: Definition | undefined): string[] =>
  module ? [...inlinePathOf(module.scope.owner), module.name] : [];

const readModule: NodeReader = (node, model) => {
  const [name, body] = [field(node, "name"), field(node, "body")];
  const outer = model.enclosing(({ kind }) => kind === "namespace");
  if (!body)
    return void model.declare("alias", name, {
      value: model.module(`mod ${[...inlinePathOf(outer), name?.text].join("/").replaceAll("r#", "")}`),
      space: "type",
    });
  const module = model.declare("namespace", name, { space: "type" });
  const readBody = (): void => {
    model.declare("alias", spelt("self::", node), { value: valueOf(module) });
    model.declare("alias", spelt("super::", node), { value: outer ? valueOf(outer) : model.module("self") });
    model.readChildren(body);
  };
  model.within(node, readBody, module);
};

function declareTypeParameters(node: Node, owner: Definition, model: ModelBuilder): void {
  const predicates = childrenOfType(childOfType(node, "where_clause"), "where_predicate");
  for (const each of childrenOfType(field(node, "type_parameters"), "type_parameter")) {
    const name = field(each, "name");
    const bounded = [each, ...predicates.filter((predicate) => field(predicate, "left")?.text === name?.text)];
    model.declareTypeParameter(
      owner,
      name,
      model.readTypes(bounded.flatMap((bound) => field(bound, "bounds")?.namedChildren ?? [])),
    );
  }
}

const readFunction: NodeReader = (node, model) =>
  model.declareFunction(node, {
    name: field(node, "name"),
    body: field(node, "body"),
    returnsBody: true,
    signature(definition) {
      declareTypeParameters(node, definition, model);
      for (const each of field(node, "parameters")?.namedChildren ?? []) {
        const pattern = field(each, "pattern") ?? each;
        if (/^self|comment$|^attribute/.test(pattern.type)) continue;
        bind(pattern, valueOf(model.declareParameter(undefined, model.readType(field(each, "type")))), each, model);
      }
      const written = model.readType(field(node, "return_type"));
      if (written?.op === "instance" && /^(Result|Option)$/.test(mentionIn(written)?.name ?? ""))
        definition.returnType = written.args[0];
      return written ?? (node.type === "closure_expression" ? undefined : builtin());
    },
  });

const readType: NodeReader = (node, model) => {
  const body = field(node, "body");
  model.declareType(node, {
    name: field(node, "name"),
    // Only a tuple or unit struct is a value too.
    traits: {
      isAbstract: node.type === "trait_item",
      space: body?.type === "field_declaration_list" ? "type" : undefined,
    },
    self: "self",
    header(owner) {
      declareTypeParameters(node, owner, model);
      if (node.type !== "impl_item") return model.readTypes(field(node, "bounds")?.namedChildren);
      const [subject, trait] = [field(node, "type"), field(node, "trait")];
      // `impl<T: Shape> Shape for Box<T>` adds to the pointer, and not to all that it may hold.
      const [, pointer = "", held] = /^(\w+)<(?:dyn )?(\w+)>$/.exec(subject?.text ?? "") ?? [];
      const isOfPointer =
        subject &&
        trait &&
        POINTERS.has(pointer) &&
        (held === trait.text || owner.typeParameters?.some(({ name }) => name === held));
      owner.attachedTo = isOfPointer ? model.typeNamed(pointer, subject) : model.readType(subject);
      const target = trait?.text.endsWith("Deref") ? field(childOfType(body, "type_item"), "type") : undefined;
      const isBlanket = owner.typeParameters?.some(({ name }) => name === field(node, "type")?.text);
      Object.assign(owner, { isExtension: isBlanket });
      return model.readTypes(target ? [target] : trait ? [trait] : []);
    },
    members() {
      const positional = body?.type === "ordered_field_declaration_list" ? body.childrenForFieldName("type") : [];
      positional.forEach((type, index) =>
        model.declare("variable", spelt(String(index), type), { value: model.readType(type), space: "field" }),
      );
      model.readChildren(body);
    },
  });
};

/** One with named fields is a type that has its enum's methods, and one with a tuple is a function. */
const readVariant: NodeReader = (node, model) => {
  const [name, body, value] = [field(node, "name"), field(node, "body"), selfOf(model, node, "self")];
  model.read(field(node, "value"));
  if (!body) model.declare("variable", name, { value });
  else if (body.type === "field_declaration_list")
    model.declareType(node, { name, header: () => [value], members: () => model.readChildren(body) });
  else
    model.declareFunction(node, {
      name,
      traits: { isAbstract: false },
      signature() {
        for (const type of body.childrenForFieldName("type")) model.declareParameter(undefined, model.readType(type));
        return value;
      },
    });
};

const readCall: NodeReader = (node, model) => {
  const written = field(node, "function");
  const callee = written?.type === "generic_function" ? field(written, "function") : written;
  const args = field(node, "arguments")?.namedChildren.filter(({ type }) => type !== "attribute_item");
  const target =
    callee?.type === "field_expression"
      ? model.use(field(callee, "field"), model.read(field(callee, "value")))
      : model.read(callee);
  const call = model.call(target, args, "calls", model.readTypes(field(written, "type_arguments")?.namedChildren));
  if (target.op !== "reference") return call;
  const [first = UNKNOWN] = call.args;
  const owner = field(callee, "path")?.text ?? "";
  if (POINTERS.has(owner)) return first;
  if (/\bmem$/.test(owner) && /^(?:take|replace)$/.test(target.name)) return typed(call, first);
  if (!target.of && (target.name === "Some" || target.name === "Ok")) return typed(first, builtin(first));
  if (target.of && (SAME_OBJECT.has(target.name) || (owner !== "" && /^(default|from)$/.test(target.name))))
    return typed(call, instanceOf(target.of));
  if (!target.of || call.args.length > 0) return call;
  if (target.name === "enumerate") return typed(call, builtin(builtin(builtin(), elementOf(target.of))));
  // Only the standard library's locks give a result. The others give their guard, at once or when awaited.
  return /^(?:lock|read|write)$/.test(target.name) ? typed(call, either(call, elementOf(call))) : call;
};

/** A block has the value of its last expression, or of any before that which a `cfg` attribute may leave as the last. */
const readBlock: NodeReader = (node, model) =>
  model.within(node, () => {
    const parts = codeIn(node);
    const mayBeLast = (at: number): boolean =>
      at === parts.length - 1 ||
      (parts[at]!.type === "expression_statement" && !!parts[at - 1]?.text.startsWith("#[cfg("));
    return either(...model.readAll(parts).filter((_, at) => mayBeLast(at)));
  });

/** An `if` or a `match` at the end of a block is a statement to the grammar, and still the block's value. */
const readStatement: NodeReader = (node, model) => {
  const value = model.read(node.firstNamedChild);
  return node.lastChild?.type === ";" ? UNKNOWN : value;
};

const readStruct: NodeReader = (node, model) => {
  const type = pathOf(field(node, "name"), model, "type");
  const entries = codeIn(field(node, "body")).map((each): Entry => {
    const value = model.read(field(each, "value") ?? each.lastNamedChild);
    if (each.type === "base_field_initializer") return { value };
    return { name: model.use(field(each, "field") ?? each.lastNamedChild, instanceOf(type), "field").name, value };
  });
  const use = type.op === "reference" && type.name !== "self" ? useOfType(type, model) : undefined;
  if (use?.op === "reference") use.relation = "instantiates";
  return recordOf(entries, instanceOf(type));
};

const readMatch: NodeReader = (node, model) => {
  const value = model.read(field(node, "value"));
  const readArm = (arm: Node): Expression => {
    const pattern = field(arm, "pattern");
    bind(pattern?.firstNamedChild, value, pattern?.firstNamedChild ?? arm, model);
    model.read(field(pattern, "condition"));
    return model.read(field(arm, "value"));
  };
  const arms = model.branch(() =>
    childrenOfType(field(node, "body"), "match_arm").map((arm) => model.within(arm, () => readArm(arm))),
  );
  return typed(either(...arms), either(...arms.slice(0, 2)));
};

const readGeneric: NodeReader = (node, model) => {
  const type = pathOf(field(node, "type"), model, "type");
  const name = type.op === "reference" ? type.name : "";
  const args = model.readTypes(field(node, "type_arguments")?.namedChildren.filter((each) => each.type !== "lifetime"));
  return POINTERS.has(name) || name === "Future"
    ? args[0]
    : instanceOf(type, name === "Result" ? args.slice(0, 1) : args);
};

export const lowering: Lowering = {
  readFile(root, model) {
    model.importAll(model.module(CRATES));
    model.exports.push({ namespace: "", scope: model.enter(root) });
    for (const name of ["self", "super"])
      model.declare("alias", spelt(`${name}::`, root), { value: model.module(name) });
    model.readChildren(root);
  },
  readers: {
    ...forTypes("function_item function_signature_item closure_expression", unlessForTests(readFunction)),
    ...forTypes("struct_item enum_item union_item trait_item impl_item", readType),
    ...forTypes("block while_expression", readBlock),
    if_expression: (node, model) =>
      model.branch(() => {
        // What `if let` binds is not seen after `else`.
        const consequence = field(node, "consequence");
        const extent = { startIndex: node.startIndex, endIndex: (consequence ?? node).endIndex };
        const value = model.within(extent, () =>
          model.readAll(present([field(node, "condition"), consequence])).at(-1),
        );
        return either(value, model.read(field(node, "alternative")));
      }),
    expression_statement: readStatement,
    assignment_expression: readAssignmentTo,
    return_expression: readReturn,
    ...forTypes(
      "parenthesized_expression await_expression reference_expression else_clause unsafe_block async_block",
      readInner,
    ),
    unary_expression(node, model) {
      const operand = readInner(node, model) ?? UNKNOWN;
      // `**self` is what the object points to, and is how a wrapper calls the method that its own hides.
      return node.text === "**self" ? resultOf(model.mention(spelt("deref", node), undefined, operand)) : operand;
    },
    ...forTypes("line_comment block_comment inner_attribute_item", ignore),
    macro_definition: readMacroRules,
    ...forTypes("integer_literal boolean_literal", readText),
    attribute_item: readAttribute,
    string_literal: (node) => literal(unescaped(node.text.slice(1, -1))),
    raw_string_literal: (node) => literal(node.firstNamedChild?.text ?? ""),
    binary_expression: (node, model) => typed(readBinary()(node, model) ?? UNKNOWN, builtin()),
    ...forTypes(
      "const_item static_item",
      (node, model) =>
        void model.declare("variable", field(node, "name"), {
          value: readCast("value", "type")(node, model) ?? UNKNOWN,
        }),
    ),
    ...forTypes("let_declaration let_condition", (node, model) => {
      const value = model.read(field(node, "value"));
      model.read(field(node, "alternative"));
      bind(field(node, "pattern"), typed(value, model.readType(field(node, "type"))), node, model);
    }),
    use_declaration: (node, model) => readUse(field(node, "argument"), undefined, model),
    extern_crate_declaration(node, model) {
      const name = field(node, "name");
      const value =
        name?.text === "self" ? model.module("crate") : model.mention(name, undefined, model.module(CRATES));
      model.declare("alias", field(node, "alias") ?? name, { value });
    },
    mod_item: unlessForTests(readModule),
    type_item: (node, model) =>
      model.declareTypeAlias(node, field(node, "name"), (alias) => {
        declareTypeParameters(node, alias, model);
        return model.readType(field(node, "type"));
      }),
    field_declaration: (node, model) =>
      void model.declare("variable", field(node, "name"), {
        value: model.readType(field(node, "type")),
        space: "field",
      }),
    enum_variant: readVariant,
    associated_type: (node, model) =>
      void model.declare("type-alias", field(node, "name"), {
        value: either(...model.readTypes(field(node, "bounds")?.namedChildren)),
      }),
    for_expression: (node, model) =>
      model.within(node, () =>
        model.loop(model.read(field(node, "value")), (item) => {
          bind(field(node, "pattern"), item, field(node, "value") ?? node, model);
          model.read(field(node, "body"));
        }),
      ),
    match_expression: readMatch,
    identifier: readName,
    self: (node, model) => selfOf(model, node, "self"),
    scoped_identifier: (node, model) => model.use(field(node, "name"), pathOf(field(node, "path"), model, "type")),
    field_expression: (node, model) => model.use(field(node, "field"), model.read(field(node, "value")), "field"),
    generic_function: readField("function"),
    call_expression: readCall,
    struct_expression: readStruct,
    macro_invocation: readMacro,
    token_tree: readTokens,
    try_expression(node, model) {
      const value = model.read(node.firstNamedChild);
      return typed(value, elementOf(value));
    },
    index_expression: readSubscript("value"),
    array_expression: readList,
    tuple_expression: readTuple,
    type_cast_expression: readCast("value", "type"),
  },
  typeReaders: {
    ...forTypes("reference_type pointer_type abstract_type dynamic_type bracketed_type type_binding", readInnerType),
    ...forTypes("type_identifier scoped_type_identifier", (node, model) => {
      if (node.text === "_") return UNKNOWN;
      return node.text === "Self" ? receiverOr(selfOf(model, node, "self")) : instanceOf(pathOf(node, model, "type"));
    }),
    ...forTypes("generic_type generic_type_with_turbofish", readGeneric),
    ...forTypes("tuple_type unit_type", (node, model) => builtin(...model.readTypes(node.namedChildren))),
    primitive_type: (node, model) => instanceOf(model.mention(node, "type")),
    function_type: (node, model) =>
      functionType(
        node,
        model.readTypes(codeIn(field(node, "parameters"))),
        model.readType(field(node, "return_type")),
        model,
      ),
    bounded_type: (node, model) => either(...model.readTypes(node.namedChildren)),
    qualified_type: (node, model) => model.readType(field(node, "type")),
    array_type: (node, model) => builtin(model.readType(field(node, "element")) ?? UNKNOWN),
  },
};

export const rules: FamilyRules = {
  modules,
  hasExtensions: true,
  indexMember: "index",
  hasWrittenTypes: true,
  dereferencesWrappers: "often",
  mergesWildcards: true,
  commonMethods:
    words(`and_then as_ref as_str call clone collect contains default eq expect extend filter fmt from get get_mut insert into into_inner into_iter is_empty
    is_none is_some iter join len lock map map_err new next ok parse poll push read remove send take to_owned to_string try_from try_into unwrap write`),
  elementMethods: words("expect unwrap unwrap_or unwrap_or_default unwrap_or_else"),
  collectionMethods: words(
    "cloned context copied filter find first get get_mut into_iter iter iter_mut last lock map_err next ok ok_or ok_or_else pop read rev take values with_context write",
  ),
};
