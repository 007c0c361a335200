// Writes docs/reference.md from the operations' declarations. With --check, fails if the page is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { COMMON_FLAGS, explain, flagsOf, toKebab } from "../src/cli/commands.js";
import { PACKAGE_ROOT } from "../src/installation.js";
import { USAGE } from "../src/mcp/settings.js";
import { AGENT_TOOLS } from "../src/operations/agent/tools.js";
import { OPERATIONS } from "../src/operations/index.js";
import type { Operation } from "../src/operations/operation.js";

const code = (text: string | undefined): string => (text ? `\`${text}\`` : "");
const row = (cells: readonly string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
const table = (header: readonly string[], rows: readonly (readonly string[])[]): string =>
  [header, header.map(() => "---"), ...rows].map(row).join("\n");

const titleOf = ({ command, tool, name }: Operation): string => command?.name ?? tool?.name ?? name;

function usageOf({ command, parameters }: Operation): string {
  if (!command) return "";
  const positionals = (command.positionals ?? []).map((name) => {
    const placeholder = toKebab(name).toUpperCase();
    return parameters[name]?.options.required ? placeholder : `[${placeholder}]`;
  });
  const aliases = command.aliases?.length ? ` (also ${command.aliases.map(code).join(", ")})` : "";
  return `- Command: ${code(["mentu-nav", command.name, ...positionals].join(" "))}${aliases}\n`;
}

function sectionOf(operation: Operation): string {
  const { name, description, parameters, command, tool } = operation;
  const flags = command ? flagsOf({ ...operation, command }) : [];
  const rows = Object.entries(parameters).map(([key, parameter]) => [
    code(key) + (parameter.options.required ? " (required)" : ""),
    ...(command ? [code(flags.find((flag) => flag.name === key)?.long)] : []),
    parameter.type,
    explain(parameter) + (tool && parameter.options.only === "cli" ? " Not listed in the tool's schema." : ""),
  ]);
  const frontEnds = `${usageOf(operation)}${tool ? `- Tool: ${code(tool.name)}, in ${tool.toolsets.map(code).join(" and ")}\n` : ""}- Library: ${code(`navigator.${name}()`)}`;
  const parts = [`## ${titleOf(operation)}`, description, frontEnds];
  if (rows.length > 0) parts.push(table(["Parameter", ...(command ? ["Flag"] : []), "Type", "Meaning"], rows));
  return parts.join("\n\n");
}

const page = `${[
  "# Reference",
  "Generated from the declarations in `src/operations/` by `npm run reference`.",
  table(
    ["Command", "Tool", "Library"],
    OPERATIONS.map((operation) => {
      const link = `[${code(operation.name)}](#${titleOf(operation).replaceAll(".", "")})`;
      return [code(operation.command?.name), code(operation.tool?.name), link];
    }),
  ),
  "## Every command",
  table(
    ["Flag", "Meaning"],
    COMMON_FLAGS.map(([usage, help]) => [code(usage), help]),
  ),
  "A terminal gets the human view, and a pipe compact JSON. The exit code is 0 for an answer (no hits too), 1 for a failure and 2 for a usage error. Every tool and method also takes `repo`, and reads `null` as a parameter left out.",
  "## The server",
  `\`\`\`\n${USAGE}\`\`\``,
  "## The `agent` toolset",
  "Each tool also takes the other parameters of its operation. [Agents](agents.md) describes the replies.",
  table(
    ["Tool", "Listed parameters", "What it gives"],
    AGENT_TOOLS.map(({ name, parameters, description }) => [
      code(name),
      Object.keys(parameters).map(code).join(", "),
      description,
    ]),
  ),
  ...OPERATIONS.map(sectionOf),
].join("\n\n")}\n`;

const file = join(PACKAGE_ROOT, "docs/reference.md");
if (!process.argv.includes("--check")) writeFileSync(file, page);
else if (readFileSync(file, "utf8").replaceAll("\r\n", "\n") !== page) {
  console.error("docs/reference.md is out of date. Run: npm run reference");
  process.exitCode = 1;
}
