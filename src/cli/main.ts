// `program.ts` makes a command of each operation. A result goes out as JSON, or through the command's `View`, which
// describes `Line`s of styled text that `render.ts` fits to the terminal.
import { CommanderError } from "commander";
import { resolve } from "node:path";
import { toNavigatorError, type NavigatorError } from "../errors.js";
import { callOperation, compactForm, failureForm, fullForm, type Answer } from "../operations/call.js";
import { Session } from "../operations/session.js";
import { showControlsInLines, toSafeJson } from "../text/controls.js";
import { Roots } from "../workspace/roots.js";
import { withStandardInput } from "./input.js";
import { isTerminal, print } from "./output.js";
import { createProgram, type CommonFlags, type Runner } from "./program.js";
import { createProgressBar } from "./progress.js";

type Format = "human" | "compact" | "full";

function formatOf({ json, agent, compact, human }: CommonFlags): Format {
  if (json) return "full";
  if (agent || compact) return "compact";
  return human || isTerminal() ? "human" : "compact";
}

async function present(command: string, answer: Answer, format: Format): Promise<string> {
  if (format === "human") return (await import("./human.js")).renderHuman(command, answer);
  return `${format === "full" ? toSafeJson(await fullForm(answer), 2) : toSafeJson(compactForm(answer))}\n`;
}

function fail(error: NavigatorError, usageExitCode = 2): void {
  process.stderr.write(`mentu-nav: ${showControlsInLines(error.message)}\n`);
  process.exitCode = error.code === "INVALID_INPUT" ? usageExitCode : 1;
}

const run: Runner = async (operation, args, flags) => {
  const { textFlag } = operation.command;
  const format = formatOf(textFlag && args[textFlag] ? { ...flags, human: true } : flags);
  const roots = (): Roots =>
    new Roots(
      [flags.repo ?? ".", flags.allowRoot ?? []].flat().map((folder) => resolve(folder)),
      "Run this in a project's folder, or pass one with --repo.",
      flags.repo !== undefined,
    );
  const session = new Session({ frontEnd: "cli", roots, cache: flags.cache });
  const progress = createProgressBar();
  try {
    const answer = await callOperation(session, operation, await withStandardInput(operation, args), {
      onProgress: progress.update,
    }).finally(progress.clear);
    await print(await present(operation.command.name, answer, format));
    process.exitCode = operation.exitCode?.(answer.result) ?? 0;
  } catch (thrown) {
    const error = toNavigatorError(thrown);
    if (format !== "human") await print(`${toSafeJson(failureForm(operation, error, args))}\n`);
    fail(error, operation.command.usageExitCode);
  } finally {
    await session.close();
  }
};

async function main(): Promise<void> {
  try {
    await createProgram(run).parseAsync();
    // All is written, and tearing the heap down would only take time.
    if (!process.exitCode) process.exit();
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode;
    else fail(toNavigatorError(error));
  }
}

void main();
