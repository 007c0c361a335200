import { parse, stringify } from "smol-toml";
import { asFields, valueAt, type Fields } from "../../text/values.js";
import { lineEndOf, type ConfigFormat } from "./config-format.js";

/** A table header, a key with its value, a comment or a blank line. */
interface Statement {
  readonly text: string;
  readonly isHeader: boolean;
  /** The header or key; empty for a comment or a blank line. */
  readonly parsed: Fields;
  /** It lies in our table, in one below it, or in neither. */
  readonly table: "ours" | "below" | "other";
}

const parseToml = (text: string): Fields => parse(text, { integersAsBigInt: "asNeeded" });

/** A statement ends at the first line end where it parses, which finds the end of a long array or string too. */
function statementsOf(text: string, keys: readonly string[]): Statement[] {
  const statements: Statement[] = [];
  let table: Statement["table"] = "other";
  let pending = "";
  for (const line of text.split(/(?<=\n)/)) {
    pending += line;
    let parsed: Fields;
    try {
      parsed = parseToml(pending);
    } catch {
      continue;
    }
    const isHeader = pending.trimStart().startsWith("[");
    if (isHeader) {
      const entry = valueAt(parsed, keys);
      table = entry === undefined ? "other" : Object.keys(asFields(entry)).length === 0 ? "ours" : "below";
    }
    statements.push({ text: pending, isHeader, parsed, table });
    pending = "";
  }
  return statements;
}

function set(text: string, keys: readonly string[], fields: Fields): string {
  const lineEnd = lineEndOf(text);
  const ended = (lines: string): string => (lines === "" || lines.endsWith("\n") ? lines : lines + lineEnd);
  const body = ended(stringify(fields).trim().replaceAll("\n", lineEnd));
  const statements = statementsOf(text, keys);
  if (!statements.some(({ table }) => table === "ours")) {
    return `${ended(text)}${text ? lineEnd : ""}[${keys.join(".")}]${lineEnd}${body}`;
  }
  const edited = statements.map(({ text, isHeader, parsed, table }) => {
    if (table !== "ours") return text;
    if (isHeader) return ended(text) + body;
    return Object.keys(parsed).some((key) => key in fields) ? "" : text;
  });
  return edited.join("");
}

/** Comments stay, since one at the end of our table is usually about the next. */
function remove(text: string, keys: readonly string[]): string {
  const statements = statementsOf(text, keys);
  const kept = statements.filter(({ text, parsed, table }, at) => {
    const next = statements[at + 1];
    const isGapBeforeOurs = text.trim() === "" && next?.isHeader && next.table !== "other";
    return !isGapBeforeOurs && (table === "other" || Object.keys(parsed).length === 0);
  });
  return kept.map((statement) => statement.text).join("");
}

export const tomlConfig: ConfigFormat = { parse: parseToml, set, remove };
