import type { ScanGrammar, ScannedDefinition, TextSpan } from "../../syntax/grammar.js";
import { blank } from "../../syntax/nodes.js";
import type { SymbolKind } from "../../syntax/symbol.js";

const COMMENT_OR_STRING = /--.*|\/\*[^]*?(?:\*\/|$)|'[^']*(?:'|$)/g;
const NAME_PART = String.raw`(?:"[^"\n]{1,128}"|\x60[^\x60\n]{1,128}\x60|\[[^\]\n]{1,128}\]|[\p{L}\p{N}_$#]+)`;
const CREATE = new RegExp(
  String.raw`\bcreate\s+(?:(?:or|replace|alter|global|local|temp|temporary|unlogged|virtual|external|foreign|materialized|recursive|constraint|\w+\s*=\s*\S+)\s+){0,6}` +
    String.raw`(table|view|function|procedure|proc|trigger|type)\s+(?:if\s+not\s+exists\s+)?((?:${NAME_PART}\.){0,3})(${NAME_PART})`,
  "giu",
);
const KINDS: Readonly<Record<string, SymbolKind>> = { table: "table", view: "view", type: "type" };

const unquote = (name: string): string => name.replace(/["`[\]]/g, "");

/** A routine's body holds semicolons of its own, between dollar quotes or `BEGIN` and the last `END`. */
function lengthOf(statement: string, kind: SymbolKind): number {
  let from = 0;
  if (kind === "function") {
    const quote = /\$\w*\$/.exec(statement);
    const closing = quote ? statement.indexOf(quote[0], quote.index + quote[0].length) : -1;
    from = closing !== -1 ? closing : ([...statement.matchAll(/\bend\b/gi)].at(-1)?.index ?? 0);
  }
  const semicolon = statement.indexOf(";", from);
  return semicolon === -1 ? statement.trimEnd().length : semicolon + 1;
}

/** Where the comments directly above the line at `start` begin. */
function withComments(text: string, start: number, commentStarts: ReadonlyMap<number, number>): number {
  for (let above = commentStarts.get(start - 1); above !== undefined; above = commentStarts.get(start - 1)) {
    if (above > 0 && text[above - 1] !== "\n") break;
    start = above;
  }
  return start;
}

export const grammar: ScanGrammar = {
  scan(text) {
    const spans = [...text.matchAll(COMMENT_OR_STRING)].map(({ index, 0: found }): TextSpan => ({
      start: index,
      end: index + found.length,
      context: found.startsWith("'") ? "string" : "comment",
    }));
    const commentStarts = new Map(
      spans.filter((span) => span.context === "comment").map(({ start, end }) => [end, start]),
    );
    const code = text.replace(COMMENT_OR_STRING, blank);
    const matches = [...code.matchAll(CREATE)];
    const definitions = matches.map(
      ({ index, 0: head, 1: keyword = "", 2: schema = "", 3: name = "" }, at): ScannedDefinition => {
        const kind = KINDS[keyword.toLowerCase()] ?? "function";
        const statement = code.slice(index, matches[at + 1]?.index);
        const parameters =
          kind === "function" ? /^\s*\([^;]{0,400}?\)(?=\s*(?:[a-z$]|$))/i.exec(statement.slice(head.length)) : null;
        return {
          kind,
          name: unquote(name),
          qualifiedName: unquote(schema + name),
          nameStart: index + head.length - name.length + (name === unquote(name) ? 0 : 1),
          start: withComments(text, index, commentStarts),
          signatureEnd: index + head.length + (parameters?.[0].length ?? 0),
          end: index + lengthOf(statement, kind),
        };
      },
    );
    return { definitions, spans };
  },
};
