// The uses of a name that the compiler cannot see: in templates, other languages and files that were never read.
import { skipByName } from "../../../index/skips.js";
import { mayHoldWord } from "../../../workspace/content.js";
import { pathWithin } from "../../../workspace/paths.js";
import { describeOpenMatches, isProse, openMatchesIn, unreadFor, type OpenMatch } from "../../accounting/accounting.js";
import { drivesOthers, isMarkup, mayCallInto } from "../../accounting/runtimes.js";
import type { SemanticSession } from "../session.js";
import { isCompilerSource } from "../sources.js";

/** A sentence for each reason. `file` is absolute. The listing is searched, since the compiler's tools build no index. */
export async function untracedUses(
  session: SemanticSession,
  names: readonly string[],
  file: string,
  isEmpty: boolean,
): Promise<string[]> {
  const { workspace, listing } = session;
  const home = pathWithin(workspace.root, file) ?? file;
  const mayUse = (path: string): boolean =>
    (mayCallInto(path, home) || isMarkup(path) || drivesOthers(path)) && (path.endsWith(".md") || !isProse(path));
  const others = listing.files.filter((each) => !isCompilerSource(each.path) && mayUse(each.path) && !skipByName(each));
  const gaps: string[] = [];
  for (const name of names) {
    const subject = { name, path: home };
    const open: OpenMatch[][] = [];
    for (const { path } of others.filter((each) => mayHoldWord(workspace, each, name)))
      open.push(await openMatchesIn(path, workspace.tryReadText(path) ?? "", { subject, isEmpty }));
    gaps.push(...describeOpenMatches(open.flat(), name), ...unreadFor(session, subject, isEmpty));
  }
  return gaps;
}
