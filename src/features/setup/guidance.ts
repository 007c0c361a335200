// What an agent is told about the navigator, outside the server's own instructions.
import { PACKAGE_NAME } from "../../installation.js";

/** Tells our skill from one of the same name that the user wrote. */
export const SKILL_MARK = "<!-- Written by mentu-nav setup, which replaces or removes it while this line is here. -->";

export const SKILL = `---
name: ${PACKAGE_NAME}
description: Finds the few lines of a repository that answer a question. Use it before grepping or opening files, to learn a repository's layout, to find code, docs or a symbol's callers, and to see what a change could break.
---

${SKILL_MARK}

# Navigating a repository

Use the \`${PACKAGE_NAME}\` MCP tools if you have them, and else the \`mentu-nav\` command, which prints JSON in a pipe.
Both only read.

| You need | Tool | Command |
| --- | --- | --- |
| The layout, entry points and test commands | \`navigator_map\` | \`mentu-nav map\` |
| Where something is done or explained | \`locate\` | \`mentu-nav locate "question"\` |
| The lines of a hit | \`read_range\` | \`mentu-nav read-range PATH:START-END\` |
| What a file holds | \`outline\` | \`mentu-nav outline PATH\` |
| A name's definition, uses and tests | \`navigator_symbol_context\` | \`mentu-nav symbol NAME\` |
| Every match of exact text | \`code_search_text\` | \`mentu-nav grep TEXT\` |
| What your edits could break | \`navigator_change_impact\` | \`mentu-nav impact --worktree\` |

A hit is a pointer: read its range before you rely on it. If a result says that it was cut, narrow the question.
`;

/** For AGENTS.md or CLAUDE.md: some hosts never show a server's instructions to the model. */
export const AGENT_INSTRUCTIONS = `## Finding things

Use the ${PACKAGE_NAME} tools (or \`mentu-nav\`) before you grep or open files.
Start with \`navigator_map\`. Ask \`locate\`, then read the best hit with \`read_range\`.
For a name, use \`navigator_symbol_context\`.
After editing, \`navigator_change_impact\` with \`worktree\` lists the tests to run.
`;
