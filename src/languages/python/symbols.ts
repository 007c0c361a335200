import type { Node } from "../../syntax/tree.js";
import type { Declaration, Surroundings, TreeGrammar } from "../../syntax/grammar.js";
import { childrenOfType, field, holdsMembers, isUpperCase, readWith } from "../../syntax/nodes.js";
import { padded, type Respelling } from "../../syntax/respelling.js";
import type { SymbolKind } from "../../syntax/symbol.js";

/** The grammar does not know `lazy`, and a blank in its place would indent the line. */
const LAZY_IMPORT: Respelling = [
  /\blazy(?<=^[ \t]*lazy) (?:import|from)(?= [\w.])/gm,
  (found) => padded(found.slice("lazy ".length))(found),
];

const isPublic = (name: Node | undefined): boolean => !/^_(?!_.*__$)/.test(name?.text ?? "");

function definition(node: Node, kind: SymbolKind): Declaration {
  const name = field(node, "name");
  const extent = node.parent?.type === "decorated_definition" ? node.parent : node;
  return { kind, name, extent, exported: isPublic(name) };
}

function classKind(node: Node): SymbolKind {
  const bases = field(node, "superclasses")?.text ?? "";
  return /\b(Int|Str)?(Enum|Flag)\b/.test(bases) ? "enum" : /[(, .]Protocol\b/.test(bases) ? "interface" : "class";
}

function functionKind(node: Node, around: Surroundings): SymbolKind {
  if (!holdsMembers(around.kind)) return "function";
  return field(node, "name")?.text === "__init__" ? "constructor" : "method";
}

function assignment(node: Node, around: Surroundings): Declaration[] {
  const left = field(node, "left");
  const isLambda = field(node, "right")?.type === "lambda";
  if (!left || (around.inFunction && !isLambda)) return [];
  const names =
    left.type === "identifier" ? [left] : left.type.includes("pattern") ? childrenOfType(left, "identifier") : [];
  const kindOf = (name: Node): SymbolKind => {
    if (isLambda) return holdsMembers(around.kind) ? "method" : "function";
    if (around.kind === "enum") return "enum-member";
    if (field(node, "type")?.text.endsWith("TypeAlias")) return "type";
    return isUpperCase(name.text) ? "constant" : holdsMembers(around.kind) ? "property" : "variable";
  };
  return names.map((name) => ({ kind: kindOf(name), name, exported: isPublic(name) }));
}

export const grammar: TreeGrammar = {
  input: readWith("python", LAZY_IMPORT),
  declarations: {
    class_definition: (node) => definition(node, classKind(node)),
    function_definition: (node, around) => definition(node, functionKind(node, around)),
    type_alias_statement: (node) => ({ kind: "type", name: node.descendantsOfType("identifier")[0] }),
    assignment,
  },
  closures: ["lambda"],
  comments: ["comment"],
  annotations: ["decorator"],
  strings: ["string"],
  interpolations: ["interpolation"],
};
