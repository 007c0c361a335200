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
| The source to start a task from, given a question, issue, trace or log | \`explore\` | \`mentu-nav explore - < issue.md\` |
| Where something is done or explained | \`locate\` | \`mentu-nav locate "question"\` |
| The lines of a hit, or what a file holds | \`read_range\` | \`mentu-nav read-range PATH:START-END\`, \`outline PATH\` |
| Every match of exact text | \`grep\` | \`mentu-nav grep TEXT\` |
| A name's definition, uses and tests, or a file's importers | \`symbol\` | \`mentu-nav symbol NAME\` |
| Who calls a function, or what it calls | \`trace\` | \`mentu-nav callers NAME\`, \`flow NAME\` |
| HTTP routes and their handlers | \`routes\` | \`mentu-nav endpoints\` |
| What your edits could break | \`impact\` | \`mentu-nav impact --worktree\` |
| The layout, entry points and test commands | \`map\` | \`mentu-nav map\` |

Other toolsets have the same tools under longer names, such as \`navigator_map\`.
A hit is a pointer: read its range before you rely on it. If a result says that it was cut, narrow the question.
`;

/** For AGENTS.md or CLAUDE.md: some hosts never show a server's instructions to the model. */
export const AGENT_INSTRUCTIONS = `## Finding things

Use the ${PACKAGE_NAME} tools (or \`mentu-nav\`) before you grep or open files.
Start a task with \`explore\`: give it the question, or paste the whole issue or stack trace.
For a place, ask \`locate\` and read the best hit with \`read_range\`. For a name, use \`symbol\`.
After editing, \`impact\` with \`worktree\` lists the tests to run.
`;

/** It goes inside a shell's single quotes, so it may hold none. */
export const SUBAGENT_CONTEXT = `The ${PACKAGE_NAME} tools (or the mentu-nav command) find code in fewer tokens than grep and file reads. Start with explore, given the question, issue or stack trace. Use locate for a place, and read_range for its lines.`;
