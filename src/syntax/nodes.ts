// Small helpers that the languages' tables share.
import type { Node } from "./tree.js";
import type { Declaration, DeclarationRule, ParserInput } from "./grammar.js";
import type { Respelling } from "./respelling.js";
import type { SymbolKind } from "./symbol.js";

export const field = (node: Node | null | undefined, name: string): Node | undefined =>
  node?.childForFieldName(name) ?? undefined;

export const childOfType = (node: Node | null | undefined, ...types: string[]): Node | undefined =>
  node?.children.find((child) => types.includes(child.type));

export const childrenOfType = (node: Node | null | undefined, ...types: string[]): Node[] =>
  node?.namedChildren.filter((child) => types.includes(child.type)) ?? [];

export const withoutComments = (nodes: readonly Node[]): Node[] =>
  nodes.filter(({ type }) => !type.endsWith("comment"));

/** A node's named children, less the comments. */
export const codeIn = (node: Node | null | undefined): Node[] => withoutComments(node?.namedChildren ?? []);

export const textOf = (node: Node | null | undefined, fieldName: string): string => field(node, fieldName)?.text ?? "";

/** The rule for a node whose `name` field names it. */
export const named =
  (kind: SymbolKind, isExported?: (node: Node) => boolean) =>
  (node: Node): Declaration => ({ kind, name: field(node, "name"), exported: isExported?.(node) });

export const readWith =
  (wasm: string, ...respellings: Respelling[]) =>
  (_path: string, source: string): ParserInput => ({ wasm, source, respellings });

export const readBracesWith =
  (wasm: string) =>
  (_path: string, source: string): ParserInput => ({ wasm, source, hasBraces: true });

/** A name that is written with its qualifier in one node, as `Shop::Cart`. */
export function lastOfPath(
  name: Node | undefined,
  separator: string,
): Pick<Declaration, "name" | "spelling" | "owner"> {
  const parts = name?.text.split(separator) ?? [];
  return parts.at(-1) ? { name, spelling: parts.at(-1), owner: parts.slice(0, -1).join(".") } : { name };
}

export const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** The same rule for each node type in a list of words. */
export const declaredBy = (types: string, rule: DeclarationRule): Record<string, DeclarationRule> =>
  Object.fromEntries([...words(types)].map((type) => [type, rule]));

/** Spaces in place of text, with its line breaks. */
export const blank = (text: string): string => text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));

export const isUpperCase = (name: string | undefined): boolean => /^_*[A-Z][A-Z0-9_]*$/.test(name ?? "");

/** `a.b.Type<T>` or `&mut a::Type` as `Type`. */
export const bareTypeName = (text: string): string =>
  /([\p{L}\p{N}_]+)\W*$/u.exec(text.replace(/(?<=\w)[<[][^]*/, ""))?.[1] ?? text;

/** `a.b.Type` as `Type`. */
export const lastPartOf = (dotted: string): string => dotted.slice(dotted.lastIndexOf(".") + 1);

export const holdsMembers = (kind: SymbolKind | undefined): boolean =>
  kind === "class" || kind === "interface" || kind === "enum" || kind === "annotation";
