// Hides the secrets that sit inside ordinary files. Each `Finder` gives the spans that it recognises by a shape, a key or
// a place. Masking keeps every offset and line number.
import { once } from "../../memoise.js";
import type { Span } from "../spans.js";
import { lineBefore, matchAt, openQuoteIn, spanOf, syntaxOf, type Finder, type Source } from "./finder.js";
import { keyed } from "./keyed.js";
import { kubernetes } from "./kubernetes.js";
import { lists } from "./lists.js";
import { places } from "./places.js";
import { shapes } from "./shapes.js";
import { tables } from "./tables.js";
import { looksRandom } from "./values.js";

const FINDERS = [...shapes, keyed, lists, ...tables, ...places, kubernetes];

/** A window is four characters, as five bits of each. Those bits are the same in a letter's two cases. */
const WINDOW_BITS = 0x1f1f1f1f;
const HASH_FACTOR = 0x2545f491;

/** By a window's hash, so that it is small enough for the processor's cache. `findersByWindow` fills it. */
const MAY_HAVE_FINDERS = new Uint8Array(0x10000);

/** The finders that may start with each window. One pass with it spares most patterns. */
const findersByWindow = once(() => {
  const finders = new Map<number, Set<Finder>>();
  for (const finder of FINDERS)
    for (const start of finder.starts) {
      const first = Buffer.from(`${start}\0`).readInt32BE() & WINDOW_BITS;
      for (let window = first; window < first + (start.length > 3 ? 1 : 32); window++) {
        finders.set(window, (finders.get(window) ?? new Set<Finder>()).add(finder));
        MAY_HAVE_FINDERS[Math.imul(window, HASH_FACTOR) >>> 16] = 1;
      }
    }
  return finders;
});

/** A file such as `secrets.sh` is read as source, but may keep a secret under any name. */
const ABOUT_SECRETS = /(?:^|[/._-])(?:secrets?|credentials)\.\w+$|(?:^|\/)\.?secrets?\//i;
const DATA_FILE = /\.(?:ya?ml|json[c5]?|toml|mdx?)$/i;
const STARTS_SCALAR = /(?:^[\s-]*|(?<!\$)[{,]\s*)["']?[\w.-]+["']?(?:: *| = )$|^\s*- $|: \[(?:.*, ?)?$/;

function* randomLiterals({ text, syntax }: Source): Generator<Span> {
  const literals = syntax === "code" ? /(?<=["'`])[^\s"'`]{8,}(?=["'`])/g : /(?<=["'=]|: )[^\s"'`]{8,}/g;
  for (const { 0: value, index } of text.matchAll(literals))
    if (looksRandom(value) && !/\$[{(]/.test(value)) yield spanOf(value, index);
}

/** The scan meets every character that is indexed, and reads bytes in a fixed buffer four times as fast as a string. */
const PIECE = Buffer.allocUnsafeSlow(64 * 1024);
const PIECE_VIEW = new DataView(PIECE.buffer);

function nextCandidate(at: number, end: number): number {
  while (at < end && MAY_HAVE_FINDERS[Math.imul(PIECE_VIEW.getInt32(at) & WINDOW_BITS, HASH_FACTOR) >>> 16] === 0) at++;
  return at;
}

/** Each offset where a finder may match, with those that may. */
function startsIn(text: string): { at: number; finders: Set<Finder> }[] {
  const starts = [];
  const byWindow = findersByWindow();
  for (let from = 0; from < text.length; from += PIECE.length - 3) {
    const end = PIECE.write(text.slice(from, from + PIECE.length), "latin1") - 3;
    for (let at = nextCandidate(0, end); at < end; at = nextCandidate(at + 1, end)) {
      const finders = byWindow.get(PIECE_VIEW.getInt32(at) & WINDOW_BITS);
      if (finders) starts.push({ at: from + at, finders });
    }
  }
  return starts;
}

function secretsIn(source: Source): Span[] {
  const { text, syntax, path } = source;
  const spans = ABOUT_SECRETS.test(path) ? [...randomLiterals(source)] : [];
  const triedUpTo = new Map(
    FINDERS.filter(({ paths }) => paths?.test(path) === false).map((unfit) => [unfit, Infinity]),
  );
  for (const { at, finders } of startsIn(text)) {
    const last = spans.at(-1);
    if (last && last.start <= at && at < last.end) continue;
    for (const finder of finders) {
      const match = at >= (triedUpTo.get(finder) ?? 0) && matchAt(finder.pattern(syntax), text, at);
      if (!match) continue;
      triedUpTo.set(finder, at + match[0].length);
      for (const span of finder.read(source, match)) spans.push(span);
    }
  }
  return spans.sort((a, b) => a.start - b.start || b.end - a.end);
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
  const source = { text, path, syntax: syntaxOf(path, text) };
  let masked = "";
  for (const { start, end } of secretsIn(source)) {
    if (end <= masked.length) continue;
    masked += text.slice(masked.length, start);
    masked += starsFor(source, { start: masked.length, end });
  }
  return masked + text.slice(masked.length);
}
