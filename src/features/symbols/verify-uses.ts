import type { SemanticContext } from "../compiler/session.js";
import type { Verdict } from "../compiler/protocol.js";
import { isCompilerSource } from "../compiler/sources.js";
import { verifySites } from "../compiler/verify.js";
import { plural } from "../../text/lines.js";
import type { SymbolMatch } from "../definitions/definitions.js";
import { isCodeUsage, type Use } from "./uses.js";

/** Each costs one search by the compiler. */
const MAX_DEFINITIONS = 10;

/** What the compiler says of each use in code. A use of any one of the definitions is confirmed. */
export async function verifyUses(context: SemanticContext, definitions: readonly SymbolMatch[], uses: readonly Use[]) {
  const targets = definitions.filter(({ file }) => isCompilerSource(file.path));
  const sites = uses.filter(({ path, usage }) => isCodeUsage(usage) && isCompilerSource(path));
  const verdicts = new Map<Use, Verdict>();
  if (targets.length === 0) return { verdicts, note: "verify needs a definition in TypeScript, JavaScript or Vue." };
  const opinions: Verdict[][] = [];
  for (const { file, symbol } of targets.slice(0, MAX_DEFINITIONS)) {
    opinions.push(await verifySites(context, { path: file.path, line: symbol.line, column: symbol.column }, sites));
  }
  sites.forEach((site, at) => {
    const said = opinions.map((opinion) => opinion[at]);
    const isRefuted = targets.length <= MAX_DEFINITIONS && said.every((verdict) => verdict === "another-symbol");
    verdicts.set(site, said.includes("confirmed") ? "confirmed" : isRefuted ? "another-symbol" : "unknown");
  });
  const count = (wanted: Verdict): number => [...verdicts.values()].filter((verdict) => verdict === wanted).length;
  const note = `The compiler confirmed ${plural(count("confirmed"), "use")}, dropped ${count("another-symbol")} and could not judge ${count("unknown")}.`;
  return { verdicts, note };
}
