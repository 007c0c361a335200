// The uses of a name that the compiler cannot see: in templates, other languages and files that were never read.
import { skipByName } from "../../../index/skips.js";
import { mayHoldWord } from "../../../workspace/content.js";
import { pathWithin } from "../../../workspace/paths.js";
import {
  describeOpenMatches,
  isProse,
  openMatchesIn,
  setWeakAside,
  unreadFor,
  type OpenMatch,
} from "../../accounting/accounting.js";
import { drivesOthers, isMarkup, mayCallInto } from "../../accounting/runtimes.js";
import type { SemanticSession } from "../session.js";
import { isCompilerSource } from "../sources.js";

export interface UntracedUses {
  /** A sentence for each reason why the answer is incomplete. */
  readonly gaps: readonly string[];
  /** Names the matches that are usually a coincidence. */
  readonly note?: string;
}

/** `file` is absolute. The listing is searched, since the compiler's tools build no index. */
export async function untracedUses(
  session: SemanticSession,
  names: readonly string[],
  file: string,
  isEmpty: boolean,
): Promise<UntracedUses> {
  const { workspace, listing } = session;
  const home = pathWithin(workspace.root, file) ?? file;
  const mayUse = (path: string): boolean =>
    (mayCallInto(path, home) || isMarkup(path) || drivesOthers(path)) && (path.endsWith(".md") || !isProse(path));
  const others = listing.files.filter((each) => !isCompilerSource(each.path) && mayUse(each.path) && !skipByName(each));
  const [gaps, asides]: [string[], string[]] = [[], []];
  for (const name of names) {
    const subject = { name, path: home };
    const open: OpenMatch[][] = [];
    for (const { path } of others.filter((each) => mayHoldWord(workspace, each, name)))
      open.push(await openMatchesIn(path, workspace.tryReadText(path) ?? "", { subject, isEmpty, wantsWeak: true }));
    const { matches, aside } = isEmpty ? { matches: open.flat() } : setWeakAside(open.flat(), name);
    gaps.push(...describeOpenMatches(matches, name), ...unreadFor(session, subject, isEmpty));
    if (aside) asides.push(aside);
  }
  return { gaps, note: asides.join(" ") || undefined };
}
