// How often each retriever finds the labelled answer.
// Usage: npm run eval [-- FOLDER QUESTIONS.jsonl ...]
import { createNavigator } from "../src/index.js";
import { mean, printTable, runScript, setsFrom, snapshotOf, type LabelledSet } from "./harness.js";
import { scoreIssues } from "./issues.js";
import { isAnswered, ndcgOf, rankOf, type Pointer } from "./labels.js";
import { winkSearcher } from "./wink-baseline.js";

const DEPTHS = [1, 3, 8];

async function figuresOf(
  { root, questions }: LabelledSet,
  search: (query: string) => Pointer[] | Promise<Pointer[]>,
): Promise<string[]> {
  const results = [];
  for (const question of questions) results.push({ question, hits: await search(question.query) });
  const answers = results
    .filter(({ question }) => question.answer)
    .map(({ hits, question }) => Number(isAnswered(root, hits.slice(0, 8), question)));
  const ranks = results.map(({ hits, question }) => rankOf(hits, question));
  return [
    ...DEPTHS.map((depth) => mean(ranks.map((rank) => Number(rank <= depth)))),
    mean(results.map(({ hits, question }) => ndcgOf(hits, question))),
    mean(answers),
  ].map((figure) => (Number.isNaN(figure) ? "-" : figure.toFixed(3)));
}

await runScript(async () => {
  const sets = setsFrom(process.argv.slice(2));
  if (sets.every(({ questions }) => questions.some(({ commit }) => commit))) return scoreIssues(sets);
  for (const set of sets) {
    const navigator = createNavigator({ root: set.root });
    const rows = [["Retriever", ...DEPTHS.map((depth) => `hit@${depth}`), "NDCG@10", "answer"]];
    for (const retriever of ["bm25", "exact", "fused"] as const)
      rows.push([
        retriever,
        ...(await figuresOf(set, async (query) => (await navigator.locate({ query, retriever, k: 10 })).hits)),
      ]);
    await navigator.close();
    const { files, workspace } = await snapshotOf(set.root);
    const wink = winkSearcher(
      files.map(({ path }) => path),
      (path) => workspace.readText(path),
    );
    rows.push(["plain wink", ...(await figuresOf(set, wink))]);
    console.log(`\n${set.name}: ${set.questions.length} questions on ${files.length} files`);
    printTable(rows);
  }
});
