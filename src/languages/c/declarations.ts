// The declarations that C and C++ share.
import type { Node } from "web-tree-sitter";
import type { Declaration, DeclarationRule, Surroundings } from "../../syntax/grammar.js";
import { bareTypeName, blank, childrenOfType, field, holdsMembers, named } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import { withoutConditionals } from "../conditionals.js";

const MACRO_NAME = String.raw`[A-Z][A-Z0-9]*_[A-Z0-9_]+`;
const TYPE_WORD = String.raw`(?:void|int|char|long|unsigned|bool|auto|const|static|inline|struct|class|explicit|friend|template|operator)\b`;

const ARGUMENTS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]{0,400}\)){0,400}\)){0,800}\)`;

/** Macros that a compiler would expand to a keyword or to nothing, and that derail a parser which cannot. */
const NOISE = new RegExp(
  [
    // Alone on its line: `BEGIN_NAMESPACE`, but not the last constant of an enum or a wrapped argument.
    String.raw`^${MACRO_NAME}$`,
    // Before a declaration that has a type of its own: `API_EXPORT int open(…)`, `class API_EXPORT File {`.
    String.raw`(?<=^[ \t]{0,40}(?:(?:static|inline|extern|friend) )?)${MACRO_NAME}(?= ${TYPE_WORD}| [\w:]+[ *&]+[\w:]+\()`,
    String.raw`(?<=\b(?:class|struct) )${MACRO_NAME}(?= \w+(?: ?[:{<]|$| final))`,
    // The same in lower case, before a type: `static __hot __sized_by(1) void *take(…)`.
    String.raw`(?<=^[ \t]{0,40}(?:\w+(?:\([\w, ]{0,40}\))? ){0,4})__(?!attribute|declspec|[us]\d|int\d|[bl]e\d|typeof|asm)[a-z]\w*(?:\([\w, ]{0,40}\))?(?= (?:__[a-z]|${TYPE_WORD}))`,
    // After a declarator: `int count GUARDED_BY(mutex);`, `void Wait() LOCKS_EXCLUDED(mutex) {`.
    String.raw`(?<=(?:^[ \t]{0,40}(?!return|else|case|do\b|#)\w[\w:<>,*& ]{0,120}[ *&]\w+|^[ \t]{0,60}(?!if|for|while|#|\})[\w~][^\n=]{0,200}\)(?: const)?)\s{1,40})${MACRO_NAME}\([\w .>&*,!-]{0,80}\)(?=\s*[;{:=])`,
    String.raw`(?<=^[ \t]{0,60}(?!if|for|while|#|\}|return)[\w~][^\n=]{0,200}[\w&*(]\)(?: const)? )[A-Z_]*(?:NOEXCEPT|OVERRIDE|FINAL|NOTHROW|THROW)\b(?!\()`,
    // Unreal's and Qt's annotations, which stand where a member would.
    String.raw`\b(?:U(?:CLASS|STRUCT|ENUM|INTERFACE|FUNCTION|PROPERTY|DELEGATE|PARAM|META)|GENERATED_\w*BODY|Q_(?:PROPERTY|ENUM|FLAG|DISABLE_COPY\w*|DECLARE_\w+))${ARGUMENTS}|\bQ_(?:OBJECT|GADGET|INVOKABLE|SLOTS)\b|(?<=(?:public|protected|private) )slots(?=:)`,
    String.raw`\b__(?:init|exit|user|iomem|always_inline|maybe_unused|must_check|force|rcu|percpu|cold|weak|sched)\b`,
  ].join("|"),
  "gm",
);

/** `#define ACTION(name) int name(void)`: a macro that is the head of the function which it is given the name of. */
const HEAD_MACRO = /^#[ \t]*define[ \t]+(\w+)\((\w+)\)(?:[ \t]|\\\n)+\w[\w *]*[ *]\2 ?\([^;{}]*?\)$/gm;

/** `ACTION(ring) {` becomes `T      ring(){`. */
function withHeadsExpanded(text: string): string {
  const macros = Array.from(text.matchAll(HEAD_MACRO), ([, name]) => name);
  if (macros.length === 0) return text;
  const use = new RegExp(String.raw`(?<=^(?:static )?)((?:${macros.join("|")})\()(\w+)\)\s(?=\s*\{)`, "gm");
  return text.replace(use, (_, macro: string, name: string) => `${"T".padEnd(macro.length)}${name}()`);
}

export const withoutMacroNoise = (text: string): string =>
  withHeadsExpanded(withoutConditionals(text)).replace(NOISE, blank);

/** The name inside pointers, arrays and parameter lists, and whether it is a function's. */
export function readDeclarator(declarator: Node): { name: Node; owner: string; isFunction: boolean } {
  let name = declarator;
  let isFunction = false;
  while (name.type.endsWith("declarator")) {
    if (name.type !== "parenthesized_declarator") isFunction = name.type === "function_declarator";
    const inner =
      field(name, "declarator") ?? name.namedChildren.find((child) => /declarator$|identifier$|name$/.test(child.type));
    if (!inner) break;
    name = inner;
  }
  const scopes: string[] = [];
  for (let inner = field(name, "name"); inner; inner = field(name, "name")) {
    const scope = field(name, "scope");
    if (scope) scopes.push(bareTypeName(scope.text));
    name = inner;
  }
  return { name, owner: scopes.join("."), isFunction: isFunction || name.type === "operator_cast" };
}

export const withTemplate = (node: Node): Node => (node.parent?.type === "template_declaration" ? node.parent : node);

function declared(node: Node, around: Surroundings): Declaration[] {
  if (around.inFunction && node.type !== "function_definition") return [];
  const words = childrenOfType(node, "storage_class_specifier", "type_qualifier").map((word) => word.text);
  return node.childrenForFieldName("declarator").flatMap((declarator): Declaration[] => {
    const { name, owner, isFunction } = readDeclarator(declarator);
    if (node.type === "function_definition" && (!isFunction || around.inFunction)) return [];
    const typeName = owner.split(".").at(-1) || (holdsMembers(around.kind) ? around.name : undefined);
    const callable = typeName === undefined ? "function" : typeName === name.text ? "constructor" : "method";
    const value = typeName
      ? "property"
      : words.includes("const") || words.includes("constexpr")
        ? "constant"
        : "variable";
    return [
      {
        kind: isFunction ? callable : value,
        name,
        spelling: name.type === "operator_cast" ? name.text.replace(/\s*\([^]*/, "") : undefined,
        owner,
        extent: withTemplate(node),
        exported: typeName !== undefined || !words.includes("static"),
        isPrototype: isFunction && node.type !== "function_definition" && !field(node, "default_value"),
      },
    ];
  });
}

/** A type with a body. One that only a `typedef` names is declared by that. */
export const specifier =
  (kind: SymbolKind): DeclarationRule =>
  (node, around) => {
    const written = field(node, "name");
    if (!written || !field(node, "body")) return undefined;
    const { name, owner } = readDeclarator(written);
    return around.name === name.text ? undefined : { kind, name, owner, extent: withTemplate(node) };
  };

function typeDefinition(node: Node): Declaration[] {
  const type = field(node, "type");
  const body = field(type, "body");
  const kind = !body ? "type" : type?.type === "enum_specifier" ? "enum" : "class";
  return node
    .childrenForFieldName("declarator")
    .map((declarator) => ({ kind, name: readDeclarator(declarator).name, body }));
}

const macro: DeclarationRule = (node) => ({
  ...named("macro")(node),
  body: node.type === "preproc_def" ? null : field(node, "value"),
});

export const C_DECLARATIONS: Readonly<Record<string, DeclarationRule>> = {
  function_definition: declared,
  declaration: declared,
  field_declaration: declared,
  struct_specifier: specifier("class"),
  union_specifier: specifier("class"),
  enum_specifier: specifier("enum"),
  enumerator: named("enum-member"),
  type_definition: typeDefinition,
  preproc_def: macro,
  preproc_function_def: macro,
};
