// Hides secrets that sit inside ordinary files. Masking keeps every offset and line number.
import { mayHoldSecret } from "./secret-clues.js";

/** A new one needs a clue in `secret-clues.ts`. */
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
  /\bnpm_[A-Za-z0-9]{36}\b/,
  /\bpypi-AgE[\w-]{20,}/,
  /\bhf_[A-Za-z0-9]{34}\b/,
  /\bSG\.[\w-]{22}\.[\w-]{43}/,
  /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}/,
  /(?<=hooks\.slack\.com\/services\/)[\w/]{20,}/,
  /(?<=(?:aws_secret_access_key|AWS_SECRET_ACCESS_KEY)["']?\s{0,3}[=:]\s{0,3}["']?)[\w/+]{40}/,
];
const TOKENS = new RegExp(TOKEN_SHAPES.map((shape) => shape.source).join("|"), "g");

const KEY_START = /-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
/** Base64 long enough to be key material, not a name in code that handles keys. */
const KEY_MATERIAL = /[A-Za-z0-9+/]{40}/;
const MAX_KEY_LENGTH = 20_000;

const stars = (text: string): string => text.replace(/[!-~]/g, "*");

function maskKeyBlocks(text: string): string {
  let masked = "";
  let copied = 0;
  for (const header of text.matchAll(KEY_START)) {
    const start = header.index + header[0].length;
    const nextBlock = text.indexOf("-----BEGIN", start);
    const rest = text.slice(start, Math.min(start + MAX_KEY_LENGTH, nextBlock === -1 ? Infinity : nextBlock));
    const footer = rest.indexOf("-----END");
    const isBareBlock = footer !== -1 && /^(?:[A-Za-z0-9+/=\s]|\\n)*$/.test(rest.slice(0, footer));
    if (!isBareBlock && !KEY_MATERIAL.test(rest.slice(0, footer === -1 ? 400 : Math.min(footer, 400)))) continue;
    // A block that was cut short still holds part of a key.
    const body = footer === -1 ? rest.replace(/[A-Za-z0-9+/=]{16,}/g, stars) : stars(rest.slice(0, footer));
    masked += text.slice(copied, start) + body;
    copied = start + body.length;
  }
  return masked + text.slice(copied);
}

/** Replaces private-key bodies and well-known token shapes with `*`, character for character. */
export function maskSecrets(text: string): string {
  return mayHoldSecret(text) ? maskKeyBlocks(text).replace(TOKENS, stars) : text;
}
