// What a declaration hands on to other code when it mentions a type, or something that yields a value of one.
import { covers, spanAt } from "../../text/spans.js";
import { GoOutline, type Declaration, type Spec } from "./outline.js";
import { matchAt, NAME } from "./tokens.js";

/** A name through which a value of the type may be had. */
export interface Carrier {
  readonly name: string;
  /** A `contract` is an interface that has the method itself. A `member` is a field or a method, of whichever type. */
  readonly kind: "contract" | "type" | "value" | "member";
  /** For an interface that embeds a contract, the offset of its name: it counts only if the type implements it. */
  readonly provisoAt?: number;
  /** The type that declares a member. */
  readonly owner?: string;
}

/** What may stand between a type's name and its braces, if those are its own. */
const OWN_LITERAL = /^\s*(?:\[[^\]]*\s[^]*\]\s+)?(?:struct|interface)\s*$/;
const PLAIN_NAME = /(?:[\p{L}\p{N}_]+\.)?[\p{L}\p{N}_]+[ \t]*(?:[\n;}]|\/\/)/uy;

const NAMES = new RegExp(NAME, "gu");

const each = (names: readonly string[], kind: Carrier["kind"]): Carrier[] => names.map((name) => ({ name, kind }));

/** The others give a value, and are handed on only by a variable or a constant that takes its type from them. */
export const isType = (kind: Carrier["kind"]): boolean => kind === "type" || kind === "contract";

/** The names that a file's variables and constants take their types from, with a space on each side. */
export function inferenceSources(text: string): string | undefined {
  const outline = GoOutline.of(text);
  const parts = outline?.pieces
    .flatMap((piece) => (piece.keyword === "var" || piece.keyword === "const" ? outline.specsOf(piece) : []))
    .flatMap((spec) => (outline.isInferred(spec) ? outline.typedParts(spec) : []));
  const code = parts?.map(({ start, end }) => text.slice(start, end)).join(" ");
  return code === undefined ? undefined : ["", ...new Set(code.match(NAMES)), ""].join(" ");
}

function isInside(outline: GoOutline, offset: number, opening: number): boolean {
  while (offset > opening) offset = outline.bracketAround(offset);
  return offset === opening;
}

function fromFunction(outline: GoOutline, piece: Declaration, offset: number): Carrier[] | undefined {
  // Nothing that is declared in a body can be named outside it.
  if (outline.hasBody(piece) && offset > piece.opening) return [];
  const head = outline.functionOf(piece);
  if (!head) return undefined;
  const { name, nameAt, isMethod } = head;
  if (offset <= nameAt) return [];
  const parameters = nameAt + name.length;
  // A caller is handed only the results. A callback has to write out its own parameters' types.
  if (outline.text[parameters] === "(" && isInside(outline, offset, parameters)) return [];
  return [isMethod ? { name, kind: "member", owner: outline.receiverOf(piece) } : { name, kind: "value" }];
}

function fromType(outline: GoOutline, spec: Spec, offset: number, isContract: boolean): Carrier[] {
  const { text } = outline;
  const literal = OWN_LITERAL.test(text.slice(spec.namesEnd, Math.max(0, spec.opening))) && outline.literalOf(spec);
  if (literal === "interface" && offset === spec.opening) return each(spec.names, "contract");
  const member = literal && offset > spec.opening ? spanAt(outline.membersOf(spec), offset) : undefined;
  if (!member) return each(spec.names, "type");
  const isNamed = literal === "struct" ? outline.isField(member) : text[member.namesEnd] === "(";
  if (isNamed) {
    const isParameter = literal === "interface" && isInside(outline, offset, member.namesEnd);
    if (isParameter || offset < member.namesEnd) return [];
    return member.names.map((name) => ({ name, kind: "member", owner: spec.names[0] }));
  }
  if (literal === "interface" && isContract && matchAt(PLAIN_NAME, text, member.at))
    return spec.names.map((name) => ({ name, kind: "contract", provisoAt: spec.at }));
  // It is embedded, or else a field in an unusual layout.
  return [
    ...each(spec.names, "type"),
    ...(offset < member.namesEnd || text[member.namesEnd] === "." ? [] : each(member.names, "member")),
  ];
}

/** The names that come to carry the type because `kind` of carrier stands at `offset`. Undefined if that cannot be told. */
export function carriersFrom(
  outline: GoOutline,
  piece: Declaration,
  offset: number,
  kind: Carrier["kind"],
): Carrier[] | undefined {
  const { keyword } = piece;
  if (keyword === "package") return [];
  if ((keyword === "func" || keyword === "type") && !isType(kind)) return [];
  if (keyword === "func") return fromFunction(outline, piece, offset);
  const specs = outline.specsOf(piece);
  const spec = spanAt(specs, offset);
  if (!spec || offset < spec.namesEnd) return [];
  if (keyword === "type") return fromType(outline, spec, offset, kind === "contract");
  if (!isType(kind) && !outline.isInferred(spec)) return [];
  if (!outline.typedParts(spec).some((part) => covers(part, offset))) return [];
  const names = [...spec.names];
  // A constant with no value repeats the one before it.
  for (let next = specs.indexOf(spec) + 1; keyword === "const" && next < specs.length; next++) {
    const follower = specs[next]!;
    const after = outline.tokenAfter(follower.namesEnd);
    if (after < follower.end && outline.text[after] !== ";") break;
    names.push(...follower.names);
  }
  return each(names, "value");
}
