// Hides the secrets that sit inside ordinary files. Each `Finder` gives the spans that it recognises by a shape, a key or
// a place. Masking keeps every offset and line number.
import type { Span } from "../spans.js";
import { assignments } from "./assignments.js";
import { lineBefore, openQuoteIn, spanOf, syntaxOf, type Source } from "./finder.js";
import { kubernetes } from "./kubernetes.js";
import { places } from "./places.js";
import { shapes } from "./shapes.js";
import { looksRandom } from "./values.js";

const FINDERS = [...shapes, assignments, ...places, kubernetes];

/** Three characters, of five bits each. Those bits are the same in a letter's two cases. */
const shiftIn = (window: number, code: number): number => ((window << 5) | (code & 31)) & 0x7fff;

/** For each window, a bit for each finder that starts so. One pass with it spares most patterns. */
const FINDERS_BY_START = new Int32Array(0x8000);
/** For each window, a bit for each character that may come next, and for each that may follow that. */
const [FOURTH, FIFTH] = [new Int32Array(0x8000), new Int32Array(0x8000)];
const bitAt = (text: string, at: number): number => (at < text.length ? 1 << (text.charCodeAt(at) & 31) : -1);
FINDERS.forEach(({ starts }, number) => {
  for (const start of starts) {
    const window = Buffer.from(start.slice(0, 3)).reduce(shiftIn, 0);
    FINDERS_BY_START[window]! |= 1 << number;
    FOURTH[window]! |= bitAt(start, 3);
    FIFTH[window]! |= bitAt(start, 4);
  }
});

/** A file such as `secrets.sh` is read as source, but may keep a secret under any name. */
const ABOUT_SECRETS = /(?:^|[/._-])(?:secrets?|credentials)\.\w+$|(?:^|\/)\.?secrets?\//i;
const DATA_FILE = /\.(?:ya?ml|json[c5]?|toml|mdx?)$/i;
const STARTS_SCALAR = /(?:^[\s-]*|(?<!\$)[{,]\s*)["']?[\w.-]+["']?(?:: *| = )$|^\s*- $/;

function* randomLiterals({ text, syntax }: Source): Generator<Span> {
  const literals = syntax === "code" ? /(?<=["'`])[^\s"'`]{8,}(?=["'`])/g : /(?<=["'=]|: )[^\s"'`]{8,}/g;
  for (const { 0: value, index } of text.matchAll(literals))
    if (looksRandom(value) && !/\$[{(]/.test(value)) yield spanOf(value, index);
}

/** Each offset where a finder may match, with a bit for each that may. This loop meets every character that is indexed. */
function startsIn(text: string): [at: number, finders: number][] {
  const starts: [number, number][] = [];
  const table = FINDERS_BY_START;
  for (let at = 0, window = 0, end = text.length; at < end; at++) {
    window = ((window << 5) | (text.charCodeAt(at) & 31)) & 0x7fff;
    if (table[window] !== 0 && FOURTH[window]! & bitAt(text, at + 1) && FIFTH[window]! & bitAt(text, at + 2))
      starts.push([at - 2, table[window]!]);
  }
  return starts;
}

function secretsIn(source: Source): Span[] {
  const { text, syntax, path } = source;
  const spans = ABOUT_SECRETS.test(path) ? [...randomLiterals(source)] : [];
  let wanted = -1;
  for (const [at, finders] of startsIn(text)) {
    const last = spans.at(-1);
    if (last && last.start <= at && at < last.end) continue;
    for (let bits = finders & wanted; bits !== 0; bits &= bits - 1) {
      const bit = bits & -bits;
      const finder = FINDERS[31 - Math.clz32(bit)]!;
      const pattern = finder.pattern(syntax);
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) continue;
      for (const span of finder.read(source, match)) spans.push(span);
      if (finder.readsAll) wanted &= ~bit;
    }
  }
  return spans.sort((a, b) => a.start - b.start || b.end - a.end);
}

/** Bare stars are an alias in YAML, and an error in JSON and TOML, so a whole scalar there gets quotes. */
function starsFor({ text, path }: Source, { start, end }: Span): string {
  const stars = text.slice(start, end).replace(/[^\n]/g, "*");
  if (!DATA_FILE.test(path) || stars.length < 2) return stars;
  const before = lineBefore(text, start);
  const isScalar =
    STARTS_SCALAR.test(before) && !openQuoteIn(before) && /^(?:[\n,}]| [#}]| *$)/.test(text.slice(end, end + 2));
  return isScalar ? `"${stars.slice(2)}"` : stars;
}

/** Replaces each secret in the text of the file at `path` with `*`, character for character. */
export function maskSecrets(text: string, path: string): string {
  const source = { text, path, syntax: syntaxOf(path) };
  let masked = "";
  for (const { start, end } of secretsIn(source)) {
    if (end <= masked.length) continue;
    masked += text.slice(masked.length, start);
    masked += starsFor(source, { start: masked.length, end });
  }
  return masked + text.slice(masked.length);
}
