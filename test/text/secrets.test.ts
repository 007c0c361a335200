import fc from "fast-check";
import { expect, it } from "vitest";
import { FileIndexer } from "../../src/index/file-indexer.js";
import { maskSecrets } from "../../src/text/mask.js";
import { mayHoldSecret } from "../../src/text/secret-clues.js";
import { check, textOf } from "../support/property.js";

const STARTS =
  `AKIA ASIA ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xoxa- xoxb- xoxe- xoxp- xoxr- xoxs- sk_live_ rk_test_ whsec_
  sk-proj- AIza ya29. npm_ pypi-AgE hf_ hooks.slack.com/services/ aws_secret_access_key= AWS_SECRET_ACCESS_KEY=`.split(
    /\s+/,
  );
const LENGTHS = { AKIA: 16, ASIA: 16, npm_: 36, hf_: 34 };
const TOKENS = [
  ...STARTS.map((start) => start + "Q".repeat(LENGTHS[start] ?? 40)),
  `SG.${"Q".repeat(22)}.${"Q".repeat(43)}`,
  `eyJ${"Q".repeat(8)}.eyJ${"Q".repeat(8)}.${"Q".repeat(16)}`,
  `-----BEGIN PRIVATE KEY-----\n${"Q".repeat(64)}\n-----END PRIVATE KEY-----`,
];

const indexer = new FileIndexer();
const screened = (text) => indexer.mayHoldSecret(Buffer.from(text).toString("latin1"), Buffer.from(text));

it("masks each shape of secret, and the indexer's screen lets none pass", () => {
  for (const token of TOKENS) {
    expect(maskSecrets(token), token).not.toContain("Q".repeat(16));
    expect([screened(token), screened(`é ${token} `)], token).toEqual([true, true]);
  }
});

it("screens any text as the pattern does", () => {
  const pieces = [...STARTS, ...STARTS.map((start) => start.slice(0, 3)), "SG.", "Q".repeat(12), " ", "é", "A", "_"];
  return check(
    fc.property(textOf(pieces, 6), (text) => void expect(screened(text)).toBe(mayHoldSecret(text))),
    2_000,
  );
});
