// Finds plain text that every match of a pattern must hold, so that most files need not be decoded.

/** Printable ASCII reads the same in each encoding that we decode. `*` is left out, since masking can add it. */
const STABLE_RUN = /[ -)+-~]+/g;
const SHORTEST_USEFUL = 2;
const LONGEST_NEEDED = 24;

/** Syntax that the scan below does not follow: escapes with an argument, verbose mode and nested classes. */
const UNUSUAL = /\\[xuUpP]|\(\?[a-zA-Z-]*x|\[\^?\]|\[(?:[^\]\\]|\\.)*\[/;
const TOKEN = /\\.|\[(?:[^\]\\]|\\.)*\]|\{[^}]*\}|[^]/gu;
/** Stands for anything that is not one certain character. */
const GAP = "\n";

function longestRun(text: string): string {
  const runs: string[] = text.match(STABLE_RUN) ?? [];
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest), "").slice(0, LONGEST_NEEDED);
}

/** Each top-level alternative, with a gap for every part that is not a required literal. */
function literalsOfBranches(pattern: string): string[] {
  let branch: string[] = [];
  const branches = [branch];
  let depth = 0;
  for (const [token] of pattern.matchAll(TOKEN)) {
    if (token === "(") depth++;
    else if (token === ")") depth--;
    if (depth > 0) continue;
    if (token === "|") branches.push((branch = []));
    else if (/^[?*+{]/.test(token)) branch.splice(-1, 1, GAP);
    else if (/^\\[^\w<>]$/.test(token)) branch.push(token.slice(1));
    else branch.push(/^[\\[.^$)]/.test(token) ? GAP : token);
  }
  return branches.map((tokens) => tokens.join(""));
}

/** Texts of which every match holds at least one, ignoring case; undefined when there is no such promise. */
export function requiredTexts(pattern: string, isRegex: boolean): string[] | undefined {
  if (isRegex && UNUSUAL.test(pattern)) return undefined;
  const texts = (isRegex ? literalsOfBranches(pattern) : [pattern]).map(longestRun);
  return texts.every((text) => text.length >= SHORTEST_USEFUL) ? texts : undefined;
}
