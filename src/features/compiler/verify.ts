import type { Verdict } from "./protocol.js";
import { SemanticSession, type SemanticContext } from "./session.js";
import { isCompilerSource } from "./sources.js";

/** `path` is relative to the root. The column, in UTF-16 units from 1, is at the name; for a use, also before it. */
export interface Site {
  readonly path: string;
  readonly line: number;
  readonly column?: number;
}

/**
 * For each site, whether the compiler takes it for a use of the definition. A site in another language, in a comment or
 * on a value of no known type is `unknown`: only `another-symbol` is grounds to drop it.
 */
export async function verifySites(
  context: SemanticContext,
  definition: Required<Site>,
  sites: readonly Site[],
): Promise<Verdict[]> {
  if (!isCompilerSource(definition.path) || !sites.some(({ path }) => isCompilerSource(path))) {
    return sites.map(() => "unknown");
  }
  const session = await SemanticSession.open(context);
  const positionOf = ({ path, line, column = 1 }: Site) => ({ file: session.fileAt(path), line, column });
  const query = { definition: positionOf(definition), sites: sites.map(positionOf) };
  return session.ask("verify", query);
}
