// Writes any part of a result as plain lines. A field that no reply words by itself is still shown, under its own name,
// so that a cut or a doubt is never lost on the way from the JSON form.
import { withoutNamespace } from "../../syntax/names.js";
import { asFields, asNumber, asText, isFields, type Fields } from "../../text/values.js";

/** These say what they are without their names. */
const BARE = new Set(
  "method symbol name within caller kind change status why confidence relation reason commit date subject run".split(
    " ",
  ),
);
/** These repeat another field, or only a program would read them. */
const SILENT = new Set(
  "schema capability unsearchedRoots score retriever column language callerSymbol callerRange usage id".split(" "),
);
/** What an agent would assume anyway. */
const USUAL: Fields = { confidence: "resolved", relation: "calls" };
/** Git takes the start of a hash, and its digits cost many tokens. */
const abbreviated = (commit: string): string => commit.slice(0, 12);
const SHORTENED: Partial<Record<string, (text: string) => string>> = {
  caller: withoutNamespace,
  calls: withoutNamespace,
  symbol: withoutNamespace,
  commit: abbreviated,
  base: abbreviated,
  head: abbreviated,
};

const isEmpty = (value: unknown): boolean =>
  value === undefined ||
  value === null ||
  value === false ||
  (typeof value === "object" && Object.values(value).every(isEmpty));

/** `path:line`, and in brackets the lines to read. */
function splitPlace(item: Fields): { place: string | undefined; rest: Fields } {
  const { line, range, ...others } = item;
  const key = "file" in item ? "file" : "path";
  const { [key]: path, ...rest } = others;
  if (typeof path !== "string") return { place: undefined, rest: item };
  const [at, start, end] = [line, asFields(range).start, asFields(range).end].map(asNumber);
  const lines = start === undefined || start === end ? "" : `${start}-${end}`;
  if (at !== undefined) return { place: `${path}:${at}${lines && ` [${lines}]`}`, rest };
  return { place: start === undefined ? path : `${path}:${lines || start}`, rest };
}

/** One value on one line. An item's place comes first, and its snippet last. */
export function inline(value: unknown): string {
  if (Array.isArray(value)) return value.map(inline).join(value.some(isFields) ? "; " : ", ");
  if (!isFields(value)) return String(value);
  const { place, rest } = splitPlace(value);
  const { snippet, ...fields } = rest;
  const words = Object.entries(fields).flatMap(([key, each]) => {
    if (isEmpty(each) || SILENT.has(key) || USUAL[key] === each) return [];
    if (typeof each === "object") return `${key}(${inline(each)})`;
    if (key === "why") return `(${inline(each)})`;
    const text = SHORTENED[key]?.(inline(each)) ?? inline(each);
    return each === true ? key : BARE.has(key) || key === "path" ? text : `${key}=${text}`;
  });
  const head = [place ?? [], words].flat().join(" ");
  return asText(snippet) ? `${head}: ${asText(snippet)}` : head;
}

/** Each field under its name. A list of places gets a line for each. */
export function fieldLines(fields: object): string[] {
  return Object.entries(fields).flatMap(([key, value]: [string, unknown]) => {
    if (isEmpty(value) || SILENT.has(key)) return [];
    if (key === "notes" && Array.isArray(value)) return value.map((note) => `Note: ${inline(note)}`);
    const isListOfPlaces = Array.isArray(value) && value.every((item) => splitPlace(asFields(item)).place);
    return isListOfPlaces ? [`${key}:`, ...value.map(inline)] : `${key}: ${inline(value)}`;
  });
}
