import type { Node } from "web-tree-sitter";
import type { CallRules, NodeReader } from "../../graph/call-rules.js";
import type { FactBuilder } from "../../graph/fact-builder.js";
import type { Definition, Expression, Space } from "../../graph/facts.js";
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
import { CRATES, modules } from "./modules.js";

/** Types that hand their contents' methods on. */
const POINTERS = words("Box Arc Rc Pin Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard");
/** Methods whose result has the same methods as their receiver. */
const SAME_OBJECT = words("clone as_ref as_mut borrow borrow_mut to_owned");

/** A path's last name, and what it is a member of. */
function pathOf(node: Node | null | undefined, facts: FactBuilder, space?: Space): Expression {
  if (!node) return facts.module(CRATES);
  if (node.type === "crate") return facts.module("crate");
  if (node.type === "self" || node.type === "super") return facts.mention(spelt(`${node.type}::`, node));
  if (node.type.startsWith("scoped_")) {
    const [path, name] = [field(node, "path"), field(node, "name")];
    return facts.mention(name?.type === "super" ? spelt("super::", name) : name, space, pathOf(path, facts, "type"));
  }
  if (node.text === "Self") return selfOf(facts, node, "self");
  return node.type.endsWith("identifier") ? facts.mention(node, space) : (facts.readType(node) ?? UNKNOWN);
}

function readUse(node: Node | null | undefined, prefix: Expression | undefined, facts: FactBuilder): void {
  const under = (path: Node | null | undefined): Expression => {
    if (!prefix || !path) return prefix ?? pathOf(path, facts);
    if (path.type === "self") return prefix;
    return facts.mention(
      field(path, "name") ?? path,
      undefined,
      field(path, "path") ? under(field(path, "path")) : prefix,
    );
  };
  if (!node || node.type.endsWith("comment")) return;
  if (node.type === "use_list") return node.namedChildren.forEach((each) => readUse(each, prefix, facts));
  if (node.type === "scoped_use_list") return readUse(field(node, "list"), under(field(node, "path")), facts);
  if (node.type === "use_wildcard") return facts.importAll(under(node.firstNamedChild));
  const value = under(node.type === "use_as_clause" ? field(node, "path") : node);
  facts.declare("alias", field(node, "alias") ?? spelt(value.op === "reference" ? value.name : "", node), { value });
}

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

function bind(
  pattern: Node | null | undefined,
  value: Expression,
  end: Pick<Node, "endIndex">,
  facts: FactBuilder,
): void {
  if (!pattern) return;
  if (/^(shorthand_field_)?identifier$/.test(pattern.type))
    return /^\p{Lu}/u.test(pattern.text) ? undefined : facts.declareLocal(pattern, value, end);
  const type = field(pattern, "type");
  const parts = pattern.namedChildren.filter((each) => each.id !== type?.id && each.type !== "scoped_identifier");
  parts.forEach((each, index) => {
    if (pattern.type === "struct_pattern")
      return bind(
        each.lastNamedChild,
        facts.mention(field(each, "name"), "field", instanceOf(pathOf(type, facts, "type"))),
        end,
        facts,
      );
    if (pattern.type === "tuple_pattern") return bind(each, elementOf(value, index), end, facts);
    if (pattern.type !== "tuple_struct_pattern") return bind(each, value, end, facts);
    // `Some(x)`, and wrappers such as `State(x)`, hold their one type argument.
    const isWrapper = parts.length === 1 && type?.type === "identifier" && type.text !== "Err";
    bind(each, isWrapper ? elementOf(value) : UNKNOWN, end, facts);
  });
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

/** A macro's arguments are bare tokens, in which `a::b(…)` and `a.b(…)` are still calls. */
const readTokens: NodeReader = (node, facts) => {
  let value: Expression | undefined;
  let joiner = "";
  const tokens = node.children;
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
            : facts.mention(token, joiner === "." ? "field" : "value", of);
    } else if (type === "token_tree") {
      facts.read(token);
      value = value && token.firstChild?.type === "(" ? facts.call(value) : undefined;
    } else if (type === "?") value = value && elementOf(value);
    else if (type !== "." && type !== "::" && type !== "await") value = undefined;
    joiner = type === "." || type === "::" ? type : "";
  });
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
    mod_item: readModule,
    type_item(node, facts) {
      const alias = facts.declare("type-alias", field(node, "name"));
      facts.within(node, () => {
        declareTypeParameters(node, alias, facts);
        alias.value = facts.readType(field(node, "type"));
      });
    },
    field_declaration: (node, facts) =>
      void facts.declare("variable", field(node, "name"), {
        value: facts.readType(field(node, "type")),
        space: "field",
      }),
    enum_variant(node, facts) {
      const value = selfOf(facts, node, "self");
      facts.declare(field(node, "body") ? "function" : "variable", field(node, "name"), { value });
    },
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
    macro_invocation: (node, facts) => void facts.read(childOfType(node, "token_tree")),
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
