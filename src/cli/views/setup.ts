import type { Change } from "../../features/setup/setup.js";
import type { setup } from "../../operations/commands/setup.js";
import type { ResultOf } from "../../operations/operation.js";
import { splitLines } from "../../text/lines.js";
import { section } from "../layout.js";
import { bold, dim, styled, verbatim, warning, type Line, type View } from "../screen.js";

const toCopy = (text: string): Line[] => splitLines(text).map((line) => verbatim(line));

function changeLines({ name, file, action, content, problem }: Change): Line[] {
  if (content !== undefined) return [verbatim(bold(name), "  ", dim(file)), ...toCopy(content), ""];
  const style = action === "refused" ? "red" : action === "unchanged" ? "dim" : "green";
  const row = verbatim(styled(style, action.padEnd(11)), name.padEnd(16), dim(file));
  return problem ? [row, warning(`  ${problem}`)] : [row];
}

const view: View<ResultOf<typeof setup>> = ({ dryRun, changes, note, agentInstructions }) => [
  ...(dryRun ? [warning("A dry run: nothing was written.")] : []),
  ...changes.flatMap(changeLines),
  ...(note ? [warning(note)] : []),
  ...section("Add this to AGENTS.md or CLAUDE.md:", agentInstructions ? ["", ...toCopy(agentInstructions)] : []),
];

export default view;
