// A quick test that rules secrets out of most texts. Each shape in `mask.ts`, and a key block, must hold one of these clues.
import { escapeRegExp } from "./regexp.js";

/** Literal starts, and a pattern for what must follow. None is shorter than `WINDOW` in all. */
const CLUES: readonly (readonly [starts: readonly string[], rest?: string])[] = [
  [["PRIVATE KEY", "AKIA", "ASIA", "AIza", "SECRET_ACCESS_KEY"]],
  [["ghp_", "gho_", "ghu_", "ghs_", "ghr_"], "[A-Za-z0-9]{30}"],
  [["xoxa-", "xoxb-", "xoxe-", "xoxp-", "xoxr-", "xoxs-", "k_live_", "k_test_", "ya29.", ".eyJ"]],
  [["github_pat_", "glpat-", "whsec_", "pypi-AgE"]],
  [["hooks.slack", "secret_access_key"]],
  [["sk-"], String.raw`[\w-]{24}`],
  [["npm_", "hf_"], "[A-Za-z0-9]{34}"],
  [["SG."], String.raw`[\w-]{22}`],
];
const SOURCE = CLUES.map(([starts, rest = ""]) => `(?:${starts.map(escapeRegExp).join("|")})${rest}`).join("|");
const ANYWHERE = new RegExp(SOURCE);
const HERE = new RegExp(SOURCE, "y");

export const mayHoldSecret = (text: string): boolean => ANYWHERE.test(text);

export function hasClueAt(text: string, offset: number): boolean {
  HERE.lastIndex = offset;
  return HERE.test(text);
}

const WINDOW = Int32Array.BYTES_PER_ELEMENT;

/** For each byte value: in byte `n` of the entry, a bit for each row of `CLUES` that allows the value `n` places in. */
export function clueTable(): Int32Array {
  const table = new Int32Array(256);
  let anyByte = 0;
  CLUES.forEach(([starts], row) => {
    for (const start of starts) {
      for (let place = 0; place < WINDOW; place++) {
        const bit = 1 << (place * 8 + (row % 8));
        if (place < start.length) table[start.charCodeAt(place)]! |= bit;
        else anyByte |= bit;
      }
    }
  });
  return table.map((bits) => bits | anyByte);
}
