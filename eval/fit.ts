// Fits the ranking's weights to labels. Each LABELS/NAME.jsonl is about the repository REPOSITORIES/NAME.
// Usage: npm run fit -- LABELS REPOSITORIES
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { groupBy } from "../src/collections.js";
import { examplesOf, type Example } from "./fit/examples.js";
import { reportFit } from "./fit/report.js";
import { runScript, userPath } from "./harness.js";
import { readQuestions } from "./labels.js";
import { eachQuestion } from "./revisions.js";

await runScript(async () => {
  const [labels, repositories] = process.argv.slice(2).map(userPath);
  if (!labels || !repositories)
    throw new Error("Give a folder of labels and a folder of repositories: LABELS REPOSITORIES");
  const examples: Example[] = [];
  for (const file of readdirSync(labels).filter((name) => name.endsWith(".jsonl"))) {
    const name = basename(file, ".jsonl");
    const root = join(repositories, name);
    if (!existsSync(root)) throw new Error(`${file} is about ${root}, which does not exist.`);
    await eachQuestion({ name, root, questions: readQuestions(join(labels, file)) }, async (question, session) => {
      examples.push(
        ...examplesOf(await session.withContext(undefined, {}, (context) => context.files()), name, question),
      );
    });
  }
  if (examples.length === 0) throw new Error(`${labels} holds no labelled question.`);
  for (const [column, own] of groupBy(examples, (example) => example.column)) {
    const sets = new Set(own.map(({ set }) => set)).size;
    if (sets < 2) throw new Error(`Whole sets are held out, so the ${column} weights need labels for two or more.`);
    console.log(`\nThe ${column} weights, on ${own.length} queries in ${sets} sets\n`);
    reportFit(own);
  }
});
