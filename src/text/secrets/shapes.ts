// Secrets that their own shape gives away: the tokens of well-known services, and private keys.
import type { Span } from "../spans.js";
import { spanOf, type Finder, type Source } from "./finder.js";
import { looksRandom } from "./values.js";

const TOKEN_SHAPES = [
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /\bgh[pousr]_[A-Za-z0-9]{30,}/,
  /\bgithub_pat_\w{22,}/,
  /\bglpat-[\w-]{20,}/,
  /\bxox[abeprs]-[A-Za-z0-9-]{10,}/,
  /\b[sr]k_(?:live|test)_[A-Za-z0-9]{16,}/,
  /\bwhsec_[A-Za-z0-9]{24,}/,
  /\bsk-(?:(?:proj|ant|svcacct|admin)-[\w-]{20,}|[A-Za-z0-9]{32,})/,
  /\bAIza[\w-]{35}/,
  /\bya29\.[\w-]{20,}/,
  /\$(?:2[aby]\$\d\d|apr1|argon2\w+|6)\$[\w./$=,+]{20,}/,
  /\bmd5[\da-f]{32}\b|SCRAM-SHA-\d+\$\d+:[\w/$=:+]{20,}/,
  /\b(?:dckr_pat_|do[opr]_v1_|shp(?:at|ss)_|hv[sb]\.|GOCSPX-|glrt-|glsa_|gsk_|xapp-\d-|lin_api_|PMAK-|sntry[su]_|rubygems_|tskey-|sk-or-v1-|AGE-SECRET-KEY-)(?=[\w-]{0,60}\d)[\w-]{24,}/,
  /(?<=\d{8}):AA[\w-]{33}(?![\w-])/,
  /\bnpm_[A-Za-z0-9]{36}\b/,
  /\bpypi-AgE[\w-]{20,}/,
  /\bhf_[A-Za-z0-9]{34}\b/,
  /\bSG\.[\w-]{22}\.[\w-]{43}/,
  /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}/,
];
const TOKENS = new RegExp(TOKEN_SHAPES.map((shape) => shape.source).join("|"), "y");
const TOKEN_STARTS =
  "AKIA ASIA ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xox sk_ rk_ whsec_ sk- AIza ya29. npm_ pypi- hf_ SG. eyJ $2a$ $2b$ $2y$ $apr1 $argon2 $6$ md5 SCRAM dckr_ dop_ doo_ dor_ shpat shpss hvs. hvb. GOCSPX glrt- glsa_ gsk_ xapp- lin_api PMAK- sntry rubygems_ tskey- AGE-SECRET :AA".split(
    " ",
  );

const KEY_START = /(?<=-----)BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/y;
/** Base64 long enough to be key material, not a name in code that handles keys. */
const KEY_MATERIAL = /[A-Za-z0-9+/=]{40,}/g;
const KEY_RUN = /(?<!\\)[A-Za-z0-9+/=]{2,}/g;
const MAX_KEY_LENGTH = 20_000;
/** How far the first line of a key may be from its header, and each other from the line before it. */
const REACH = { first: 400, next: 200 };

/** Where the lines of key material end, or 0 if none starts the text. What lies further off is other code. */
function endOfMaterial(text: string): number {
  let end = 0;
  for (const { 0: line, index } of text.matchAll(KEY_MATERIAL)) {
    if (index > (end === 0 ? REACH.first : end + REACH.next)) break;
    end = index + line.length;
  }
  return end;
}

function keyBody({ text }: Source, header: RegExpExecArray): Span[] {
  const start = header.index + header[0].length;
  const [, block = "", mark] = /^([^]*?)(-----END|-----BEGIN|$)/.exec(text.slice(start, start + MAX_KEY_LENGTH))!;
  const end = endOfMaterial(block);
  const isWhole =
    mark === "-----END" && (end > 0 ? block.length <= end + REACH.next : /^(?:[A-Za-z0-9+/=\s]|\\n)*$/.test(block));
  // A block that was cut short still holds part of a key. Quotes stay, so that source still parses.
  const near = isWhole ? block : block.slice(0, end && end + REACH.next);
  return Array.from(near.matchAll(KEY_RUN))
    .filter(([run]) => isWhole || run.length >= 39 || looksRandom(run))
    .map((run) => spanOf(run[0], start + run.index));
}

export const shapes: readonly Finder[] = [
  { starts: TOKEN_STARTS, pattern: () => TOKENS, read: (_, token) => [spanOf(token[0], token.index)] },
  { starts: ["BEGIN"], pattern: () => KEY_START, read: keyBody },
];
