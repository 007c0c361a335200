import type { CodeSymbol } from "./symbol.js";

/** As in `struct node`, which is how C spells the type. */
const DECLARING_WORD = /^(?:struct|union|enum|class|interface|trait|type|def|fn|func|function|new) +(?=[\p{L}_$]\S*$)/u;

/**
 * The parts of `Class.method`, `Class::method`, `Class#method`, `Class@method`, `Table:method`, `Ns\Class`, `(*Type).Method`, `move(to:)`, `add(int, int)`,
 * `-[Class move:by:]`, `Module.name/2`, `[Class]::Method`, `@macro`, `:symbol`, `&Class::method`, `Class.class` or `$this->name()`.
 */
export function namePartsOf(wanted: string): string[] {
  const bare = wanted
    .trim()
    .replace(DECLARING_WORD, "")
    .replace(/^[&:](?=[a-zA-Z_])|(?<=\)) const$|(?<=\b[A-Z]\w*)(?:\.|::)class(?:\.java)?$/g, "")
    .replace(/^[-+]\[(\w+) ([\w:]+)\]$/, "$1.$2")
    .replace(/(?<=\w|operator\(\))(?<!\boperator)(?:\([^()]*\)|\.<init>|:(?:\w+:)*)$|(?<=[\w?!])\/\d$|^@(?=\w+$)/, "")
    .replace(/(?<=\w)(?<!\boperator)<[^()]*>(?=::|\.|$)/, "")
    .replace(/^(?:\(\*?(\w+)\)(?=\.)|\[(\w+)\](?=::))/, "$1$2");
  // A `#` that starts a part is a private member's own, as in `Cart.#total`.
  const parts = bare.split(/\.|::|\\|(?<=\w)(?:#|(?:->|[:@])(?=[a-zA-Z_]))/).filter((part) => part !== "");
  return parts.length > 0 ? parts : [bare];
}

/** Whether a name is spelt as no ordinary word is, such as `parseConfig` or `max_age`. */
export const isCoinedName = (name: string): boolean => /[a-z0-9][A-Z]|[^\W_]_[^\W_]/.test(name);

/** The last part of a name that may be qualified. */
export const baseNameOf = (wanted: string): string => namePartsOf(wanted).at(-1) ?? wanted;

/** The qualified name of what a symbol is declared in. It is empty at the top of a file. */
export const qualifierOf = ({ name, qualifiedName }: Pick<CodeSymbol, "name" | "qualifiedName">): string =>
  qualifiedName.slice(0, -name.length - 1);

/** `PriceTag` as `price-tag`. */
export const hyphenated = (name: string): string => name.replace(/\B[A-Z]/g, "-$&").toLowerCase();

/** `PriceTag` as `price_tag`. */
export const snakeCase = (name: string): string => name.replace(/\B[A-Z]/g, "_$&").toLowerCase();

/** `name=` as `name`: a property stands for its writer too. */
export const withoutWriterSign = (name: string): string => name.replace(/(?<=\w)(?<!operator)=$/, "");

export type SymbolName = Pick<CodeSymbol, "name" | "qualifiedName" | "otherName"> & Partial<Pick<CodeSymbol, "kind">>;

/** Whether `wanted` is the symbol's name, or the end of a qualified name of it. */
export function matchesSymbolName(
  { name, qualifiedName, otherName, kind }: SymbolName,
  wanted: string,
  ignoresCase = false,
): boolean {
  if (name === wanted) return true;
  // An accent may be saved composed or decomposed, and Kotlin and Swift may quote a name in backticks.
  const plain = (text: string): string => (ignoresCase ? text.toLowerCase() : text).normalize().replaceAll("`", "");
  const ending = plain(`.${namePartsOf(kind === "property" ? withoutWriterSign(wanted) : wanted).join(".")}`);
  return [qualifiedName, otherName].some((each) => each && plain(`.${each}`).endsWith(ending));
}

/** `Type.member` alone. Beside a path, a namespace only costs tokens, and the shorter name is accepted as input too. */
export const withoutNamespace = (name: string): string => name.replace(/(?:[\w$]+\.)+(?=[\w$]+\.[^.]+$)/, "");
