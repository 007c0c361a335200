// Claude Code shows a server's instructions to the main agent alone. This hook tells each subagent, and blocks nothing.
import { isDeepStrictEqual } from "node:util";
import { asFields, asList, asText } from "../../text/values.js";
import { entryIn, withEntry } from "./config-file.js";
import { SUBAGENT_CONTEXT } from "./guidance.js";

const EVENT = "SubagentStart";
const OUTPUT = { hookSpecificOutput: { hookEventName: EVENT, additionalContext: SUBAGENT_CONTEXT } };
/** Every shell that runs hooks reads single quotes alike, and the text has none. */
const GROUP = { hooks: [{ type: "command", command: `echo '${JSON.stringify(OUTPUT)}'` }] };
const OUR_COMMAND = /^echo '\{"hookSpecificOutput".*"The mentu-navigator tools /;

/** The groups of the event without our hook, which the user may have moved into one of theirs. */
function othersIn(file: string, text: string): unknown[] {
  const groups = entryIn(file, text, ["hooks", EVENT]) ?? [];
  if (!Array.isArray(groups)) throw new Error(`"${EVENT}" is not a list`);
  return asList(groups).flatMap((group) => {
    const all = asList(asFields(group).hooks);
    const hooks = all.filter((hook) => !OUR_COMMAND.test(asText(asFields(hook).command) ?? ""));
    return hooks.length === all.length ? [group] : hooks.length > 0 ? [{ ...asFields(group), hooks }] : [];
  });
}

export function withSubagentHook(file: string, text: string): string {
  const isThere = asList(entryIn(file, text, ["hooks", EVENT])).some((group) =>
    isDeepStrictEqual(asFields(group).hooks, GROUP.hooks),
  );
  return isThere ? text : withEntry(file, text, ["hooks"], { [EVENT]: [...othersIn(file, text), GROUP] });
}

/** Undefined when the hook was all that the file held. */
export function withoutSubagentHook(file: string, text: string): string | undefined {
  const others = othersIn(file, text);
  if (isDeepStrictEqual(others, entryIn(file, text, ["hooks", EVENT]) ?? [])) return text;
  if (others.length > 0) return withEntry(file, text, ["hooks"], { [EVENT]: others });
  const isOnlyEvent = Object.keys(asFields(entryIn(file, text, ["hooks"]))).length === 1;
  const rest = withEntry(file, text, isOnlyEvent ? ["hooks"] : ["hooks", EVENT], undefined);
  return /^\{\s*\}\s*$/.test(rest) ? undefined : rest;
}
