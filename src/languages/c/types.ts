// The written types of C and C++, and the qualified names that lead to them.
import type { Node } from "../../syntax/tree.js";
import type { ModelBuilder } from "../../model/builder.js";
import { basic, builtin, either, elementOf, instanceOf, resultOf, UNKNOWN } from "../../model/expressions.js";
import type { NodeReader, NodeReaders } from "../../model/lowering.js";
import type { Definition, Expression } from "../../model/model.js";
import { forTypes, readInnerType } from "../../model/readers.js";
import { childOfType, childrenOfType, codeIn, field, textOf, words } from "../../syntax/nodes.js";

/** Types that hand on the members of what they hold. */
const POINTERS = words(
  "unique_ptr shared_ptr weak_ptr intrusive_ptr scoped_refptr optional reference_wrapper TSharedPtr TSharedRef TUniquePtr TObjectPtr",
);

/** What follows the element of these is a size, an order or an allocator. */
const SEQUENCES = /^(?:array|span|vector|deque|list|(?:unordered_)?(?:multi)?set|\w*(?:stack|queue)|\w+Vector|TArray)$/;

function templateArgumentsOf(node: Node | undefined, model: ModelBuilder): Expression[] {
  const args = codeIn(field(node, "arguments")).map((each) =>
    each.type === "type_descriptor" ? (model.readType(each) ?? UNKNOWN) : model.read(each),
  );
  const name = args.length > 1 ? textOf(node, "name") : "";
  return SEQUENCES.test(name)
    ? args.slice(0, 1)
    : /^(?:unordered_)?(?:multi)?map$/.test(name)
      ? args.slice(0, 2)
      : args;
}

/** The last name of `a::b<T>::c`, what it is a member of, and its own template arguments. */
export function splitName(
  node: Node,
  model: ModelBuilder,
): { name: Node; of: Expression | undefined; args: Expression[] } {
  let [name, of]: [Node, Expression | undefined] = [node, undefined];
  for (let inner = field(name, "name"); inner && name.type === "qualified_identifier"; inner = field(name, "name")) {
    const scope = field(name, "scope");
    const type: Expression | undefined = scope && model.mention(field(scope, "name") ?? scope, "type", of);
    of = type ?? model.module("");
    name = inner;
  }
  if (name.type.startsWith("dependent_")) name = name.lastNamedChild ?? name;
  return { name: field(name, "name") ?? name, of, args: templateArgumentsOf(name, model) };
}

const readNamedType: NodeReader = (node, model) => {
  const { name, of, args } = splitName(node, model);
  const type = POINTERS.has(name.text) && args[0] ? args[0] : instanceOf(model.mention(name, "type", of), args);
  // Any other type that is named as a pointer has members of its own too.
  if (args[0] && type !== args[0] && /(?:_ptr|Ptr|Pointer)$/.test(name.text)) return either(type, args[0]);
  if (!of || !name.text.endsWith("iterator")) return type;
  // An iterator is read as what it points to, as a pointer is. Where that is not known, it may be anything.
  const collection = instanceOf(of, templateArgumentsOf(field(name.parent, "scope"), model));
  return either(elementOf(collection), type, resultOf(builtin()));
};

/** Declares the parameters of the template that `node` is the body of. */
export function declareTemplateParameters(node: Node, owner: Definition, model: ModelBuilder): void {
  const list = node.parent?.type === "template_declaration" ? field(node.parent, "parameters") : undefined;
  for (const each of codeIn(list))
    model.declareTypeParameter(owner, field(each, "name") ?? childOfType(each, "type_identifier"));
}

export const isConstant = (node: Node | undefined): boolean =>
  childrenOfType(node, "type_qualifier").some(({ text }) => text === "const");

/** The type that a declaration, a parameter or a cast gives to one declarator. Undefined for `auto`. */
export function declaredType(
  node: Node,
  declarator: Node | undefined,
  type: Expression | undefined,
): Expression | undefined {
  const isPointer = /^(?:\*|[^(=]*(?<!operator ?)\[)/.test(declarator?.text ?? "");
  if (type?.op === "builtin" && type.name && isPointer) return basic(`${type.name}*`);
  if (type?.op !== "instance") return type;
  // What a constant smart pointer holds may change.
  if (/^[\w:]*_ptr<(?!const )/.test(textOf(node, "type"))) return type;
  if (isConstant(node)) return { ...type, constant: "always" };
  return node.type === "field_declaration" && !isPointer && !/^[*&]|_ptr\b|\(/.test(node.text)
    ? { ...type, constant: "with-owner" }
    : type;
}

export const typeIn = (node: Node, model: ModelBuilder): Expression | undefined =>
  field(node, "type")?.type === "placeholder_type_specifier" ? undefined : model.readType(field(node, "type"));

export const readDeclaredType = (node: Node, model: ModelBuilder): Expression | undefined =>
  declaredType(node, field(node, "declarator"), typeIn(node, model));

export const typeReaders: NodeReaders = {
  ...forTypes("type_identifier qualified_identifier template_type", readNamedType),
  ...forTypes("primitive_type sized_type_specifier", ({ text }) =>
    basic(/^(?:unsigned|long|short)?/.exec(text)?.[0] || text),
  ),
  ...forTypes("struct_specifier class_specifier union_specifier enum_specifier", (node, model) =>
    field(node, "body") ? model.read(node) : model.readType(field(node, "name")),
  ),
  type_descriptor: readDeclaredType,
  dependent_type: readInnerType,
};
