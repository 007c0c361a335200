// Hides the secrets that sit inside ordinary files. Each `Finder` gives the spans that it recognises by a shape, a key or
// a place. Masking keeps every offset and line number.
import { once } from "../../memoise.js";
import { lineBefore } from "../lines.js";
import { matchAt } from "../regexp.js";
import type { Span } from "../spans.js";
import { calls } from "./calls.js";
import { openQuoteIn, spanOf, valueSyntaxOf, type Finder, type Source } from "./finder.js";
import { keyed } from "./keyed.js";
import { kubernetes, terraformSecret } from "./kubernetes.js";
import { lists } from "./lists.js";
import { places } from "./places.js";
import { prefilter } from "./prefilter.js";
import { prose } from "./prose.js";
import { shapes } from "./shapes.js";
import { tables } from "./tables.js";
import { looksRandom } from "./values.js";

/** With one shape for all, V8 compiles the loop over them once, and not again for each new shape. */
const FINDERS = [...shapes, keyed, lists, ...tables, ...places, prose, ...calls, kubernetes, terraformSecret].map(
  ({ starts, paths, pattern, read }): Finder => ({ starts, paths, pattern, read }),
);
const startsIn = once(() => prefilter(FINDERS));

/** A file such as `secrets.sh` is read as source, but may keep a secret under any name. */
const ABOUT_SECRETS = /(?:^|[/._-])(?:secrets?|credentials)\.\w+$|(?:^|\/)\.?secrets?\//i;
const TELLING = /^(?=.*\d)(?=.*[A-Za-z])/;
const DATA_FILE = /\.(?:ya?ml|json[c5]?|toml|mdx?)$/i;
const STARTS_SCALAR = /(?:^[\s-]*|(?<!\$)[{,]\s*)["']?[\w.-]+["']?(?:: *| = )$|^\s*- $|: \[(?:.*, ?)?$/;

function* randomLiterals({ text, syntax }: Source): Generator<Span> {
  const literals = syntax === "code" ? /(?<=["'`])[^\s"'`]{8,}(?=["'`])/g : /(?<=["'=]|: )[^\s"'`]{8,}/g;
  for (const { 0: value, index } of text.matchAll(literals))
    if (looksRandom(value) && !/\$[{(]/.test(value)) yield spanOf(value, index);
}

/** The other places of the same values, as in a test's assertion. A plain word such as `postgres` tells nothing there. */
function* repeatsOf({ text, syntax }: Source, secrets: readonly Span[]): Generator<Span> {
  const values = new Set(
    secrets.map(({ start, end }) => text.slice(start, end)).filter((value) => TELLING.test(value)),
  );
  const literals = syntax === "code" ? /(?<=["'`])[^\s"'`]{6,}(?=["'`])/g : /(?<![^\s"'`=,([])[^\s"'`=,()[\]]{6,}/g;
  for (const { 0: value, index } of values.size > 0 ? text.matchAll(literals) : [])
    if (values.has(value)) yield spanOf(value, index);
}

function secretsIn(source: Source): Span[] {
  const { text, syntax, path } = source;
  const found = ABOUT_SECRETS.test(path) ? [[...randomLiterals(source)]] : [];
  const triedUpTo = new Map<Finder, number>();
  let last = { start: 0, end: 0 };
  for (const { at, finder } of startsIn()(text)) {
    if ((last.start < at && at < last.end) || at < (triedUpTo.get(finder) ?? 0)) continue;
    const isFit = finder.paths?.test(path) ?? true;
    const match = isFit && matchAt(finder.pattern(syntax), text, at);
    if (!isFit) triedUpTo.set(finder, text.length);
    if (!match) continue;
    triedUpTo.set(finder, at + match[0].length);
    const spans = Array.from(finder.read(source, match));
    found.push(spans);
    last = spans.at(-1) ?? last;
  }
  const secrets = found.flat();
  const inCells = path.endsWith(".ipynb") ? secretsInCells(source) : [];
  return [...secrets, ...inCells, ...repeatsOf(source, secrets)].sort((a, b) => a.start - b.start || b.end - a.end);
}

/** A notebook keeps each line of its code in a JSON string, where the quotes that the finders look for are escaped. */
function secretsInCells({ text }: Source): Span[] {
  const offsets: number[] = [];
  let code = "";
  for (const { 0: line, index } of text.matchAll(/(?<=^ {0,20}").*(?=",?$)/gm))
    for (const { 0: sign, index: at } of line.includes('\\"') ? `${line}\n`.matchAll(/\\?[^]/g) : []) {
      offsets.push(index + at);
      code += sign === "\\n" ? "\n" : sign.at(-1);
    }
  const spans = secretsIn({ text: code, path: "cells.py", syntax: "code" });
  return spans.map(({ start, end }) => ({ start: offsets[start]!, end: offsets[end]! }));
}

/** Bare stars are an alias in YAML, and an error in JSON and TOML, so a whole scalar there gets quotes, if they fit. */
function starsFor({ text, path }: Source, { start, end }: Span): string {
  const stars = text.slice(start, end).replace(/[^\n]/g, "*");
  if (!DATA_FILE.test(path) || stars.length < 2) return stars;
  const before = lineBefore(text, start);
  const isScalar =
    STARTS_SCALAR.test(before) && !openQuoteIn(before) && /^(?:[\n,}\]]| [#}]| *$)/.test(text.slice(end, end + 2));
  if (!isScalar) return stars;
  return stars.length > 2 ? `"${stars.slice(2)}"` : "??";
}

/** Replaces each secret in the text of the file at `path` with `*`, character for character. */
export function maskSecrets(text: string, path: string): string {
  const source = { text, path, syntax: valueSyntaxOf(path, text) };
  let masked = "";
  for (const { start, end } of secretsIn(source)) {
    if (end <= masked.length) continue;
    masked += text.slice(masked.length, start);
    masked += starsFor(source, { start: masked.length, end });
  }
  return masked + text.slice(masked.length);
}
