// What `symbol` says of a name that has no definition.
import { present } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import { baseNameOf } from "../../syntax/names.js";
import { clip } from "../../text/lines.js";
import { findClosest, suggest, toClosestName, type ClosestName } from "../definitions/closest-names.js";
import { ownerOf } from "../definitions/name-query.js";
import { pathsLike } from "../read/missing-file.js";
import { looksLikePath } from "./named-path.js";
import type { Reference } from "./references.js";
import { isCodeUsage } from "./uses.js";

export interface Absence {
  readonly closest: readonly ClosestName[];
  readonly notes: readonly string[];
  /** The name is written as a member of a variable, so no definition was to be expected. */
  readonly isExpected: boolean;
}

function nextStep(wanted: string, isWritten: boolean): string {
  const owner = ownerOf(wanted);
  const alone = `Try ${clip(baseNameOf(wanted), 80)} alone`;
  const sentences = isWritten
    ? ["The lines that name it are listed.", owner && `${alone} for those that leave out ${clip(owner, 40)}.`]
    : [owner && `${alone}.`, "To search by meaning, use locate."];
  return ` ${present(sentences).join(" ")}`;
}

function closestFiles(files: Snapshot, wanted: string): string[] {
  if (!looksLikePath(wanted)) return [];
  const all = files.files.map(({ path }) => path);
  const near = pathsLike(wanted, all);
  return near.length > 0 ? [`Closest files: ${near.join(", ")}.`] : [];
}

/** A qualified name that the repository does write is no misspelling. */
export async function explainAbsence(
  files: Snapshot,
  wanted: string,
  references: readonly Reference[],
  hasKnownOwner: boolean,
  signal: AbortSignal,
): Promise<Absence> {
  const saying = (advice: string, closest: readonly ClosestName[], isExpected = false): Absence => ({
    closest,
    notes: [`No definition of "${clip(wanted, 80)}".${advice}${suggest(closest)}`, ...closestFiles(files, wanted)],
    isExpected,
  });
  const isWritten = references.length > 0;
  const owner = isWritten ? ownerOf(wanted) : undefined;
  const isSettingKey = owner !== undefined && !references.some(({ usage }) => isCodeUsage(usage));
  const near = isSettingKey ? [] : await findClosest(files, wanted, { signal });
  const closest = near.map(toClosestName);
  if (isWritten && hasKnownOwner)
    return saying(" It may be generated, or come from a library. The lines that may mean it are listed.", closest);
  const members = near.filter(({ symbol }) => symbol.name === baseNameOf(wanted)).map(toClosestName);
  if (owner !== undefined && members.length > 0)
    return saying(
      ` If ${clip(owner, 40)} is a variable, ask by its type for the uses through other names too.`,
      members,
      true,
    );
  return saying(closest.length > 0 ? "" : nextStep(wanted, isWritten), closest);
}
