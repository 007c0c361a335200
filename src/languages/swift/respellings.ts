// Valid Swift that the grammar does not know.
import type { Node } from "../../syntax/tree.js";
import { blank } from "../../syntax/nodes.js";
import { asName, padded, respelt, type Respelling } from "../../syntax/respelling.js";

/** A raw string or regular expression. A comment or a plain string matches too, so that none is found inside those. */
const LITERAL = /\/\/.*|"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|(#{1,8})(?:("""|\/(?=\n))[^]*?\2|(["/]).*?\3)\1/g;

function asPlainString(literal: string): string {
  if (!literal.startsWith("#")) return literal;
  return literal.includes("\n") ? `"""${blank(literal.slice(3, -3))}"""` : `"${blank(literal.slice(2))}"`;
}

/** The grammar fails at `#` and `$`, and takes the parameters of a function type for its attribute's arguments. */
export const MISREAD: readonly Respelling[] = [
  [LITERAL, asPlainString],
  [/#(?:un)?available\([^)\n]*\)/g, padded("true")],
  [/#|\$(?=[a-zA-Z_])/g, asName],
  // Recovery from an error can take seconds, so this common one is not left to a second parse.
  [/(?<=\b(?:if|guard|while) |= )(?:try[?!]? )?await\b/g, blank],
  [/@\w+(?= \()/g, blank],
];

const UNKNOWN: readonly Respelling[] = [
  // Words that say nothing of a name.
  [/\b(?:sending|isolated|borrowing|consuming|unsafe|discard|await)(?= (?!in\b)[@\w([])|\btry[?!]?(?= )/g, blank],
  [/\bnonisolated\(\w+\)|(?<=\bdo )throws(?:\([\w .]+\))?|(?<=\bthrows)\([\w .]+\)|(?<=[:,&] )~(?=[A-Z])/g, blank],
  [/(?<=\[)\w+ of(?= )|(?<=\byield )&/g, blank],
  [/\b_(?:read|modify)(?= \{)/g, padded("get")],
  [/\byield(?= +\w)/g, padded("_ =")],
  // An attribute with empty brackets, which may be those of a function's type.
  [/(?<=@\w+)\w\(\)(?= (?:->|throws|async))/g, padded(" ()")],
  [/(?<=@\w+)\(\)/g, blank],
  [/(?<=\w\(|[,=] |\w: |\breturn )\(\)(?= *[,);}\n])/g, padded("__")],
  // A requirement with no body needs a line break or a semicolon after it.
  [/ (?=\})(?<=\bprotocol [^\n]{1,400}[^\s;{}] )(?<![gs]et )/g, padded(";")],
  [/`[^`\n]+`(?=[(<])/g, (name) => name.replace(/[^`]/g, "_")],
];

export const retry = (text: string, root: Node): string => (root.treeHasError ? respelt(text, UNKNOWN) : text);
