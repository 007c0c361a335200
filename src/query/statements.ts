// Tells a one-line report from a question.

const MIN_STATEMENT_WORDS = 3;

export const QUESTION =
  /^(?:¿|(?:how|what|where|which|who|why|when (?:is|are|does|do|did|was)|is|are|does|do|can|tests? for)\b(?!['’]t| not))|\?$/i;
const wordPattern = (words: string): string =>
  `(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join("|")})\\b`;
const CHANGE = new RegExp(
  `^(?:\\W|\\w+: )?${wordPattern(`add, allow, avoid, change, consider, deprecate, disallow, document, drop, enable, expose, fix,
    improve, implement, make, optimi[sz]e, permit, prevent, provide, refactor, remove, rename, replace, require, simplify, support,
    update, use, bug, feature, feat, enh, rfe`)}(?! and\\b)`,
);
const FAULT = new RegExp(
  `n['’]t\\b|\\b${wordPattern(`not, cannot, no longer, still, seems, should, would, could, must, bugs?, broken, breaks?, crash\\w*,
    fail(?:s|ing), failures? (?:in|with|of|on), wrong\\w*, incorrect\\w*, improper\\w*, inconsisten\\w+, unexpected\\w*, unnecessar\\w+,
    regression, (?:issues?|problems?) (?:with|in), missing, ignore[sd], raise[sd], throws, returns, causes, gives, produces, results in,
    leads to, loses, drops, removes, replaces, overwrites, violates, instead, despite, unable, segfault, leaks?, hangs, slow,
    false (?:positive|negative)s?, ^invalid, is, are, has, gets?, when, if, even`)}`,
);
/** A call, code in backticks, a full stop, or an error's name that is said of something. */
const STATEMENT_MARK = /\w\(.{0,40}\)|`|[a-z]\.$|[a-z](?:Error|Exception) (?:in|with|on|for|while)\b/;

/** A noun phrase or a question asks where something is. A statement tells what is wrong, or what should change. */
export function isStatement(line: string): boolean {
  if (line.split(/\s+/).length < MIN_STATEMENT_WORDS || QUESTION.test(line) || /(?:^|\s)(?:how|where)\s/i.test(line))
    return false;
  // These long patterns would take several times as long to compile if they ignored case.
  const lower = line.toLowerCase();
  return CHANGE.test(lower) || FAULT.test(lower) || STATEMENT_MARK.test(line);
}
