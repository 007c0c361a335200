// What each ranking signal is worth: the change in the score when it alone is taken out.
// Usage: npx tsx eval/signals.ts [FOLDER QUESTIONS.jsonl ...]
import { parseQuery } from "../src/rank/query.js";
import { rankByBm25 } from "../src/rank/retrievers.js";
import { WEIGHTS, type Weights } from "../src/rank/weights.js";
import { mean, printTable, runScript, setsFrom, snapshotOf, type LabelledSet } from "./harness.js";
import { isAnswered, ndcgOf, rankOf } from "./labels.js";

const { words, signals, discounts } = WEIGHTS;

const VARIANTS: [string, Weights][] = [
  ["(none)", WEIGHTS],
  ...Object.keys(words).map((name): [string, Weights] => [
    name,
    { ...WEIGHTS, words: { ...words, [name]: name === "filler" ? 1 : 0 } },
  ]),
  ...Object.keys(signals).map((name): [string, Weights] => [
    name,
    { ...WEIGHTS, signals: { ...signals, [name]: undefined } },
  ]),
  ...Object.keys(discounts).map((name): [string, Weights] => [
    name,
    { ...WEIGHTS, discounts: { ...discounts, [name]: 1 } },
  ]),
];

/** For each variant: NDCG@10, or for questions with an answer's text the mean of hit@1 and `answer`. */
async function scoresOn({ root, questions }: LabelledSet): Promise<number[]> {
  const snapshot = await snapshotOf(root);
  return VARIANTS.map(([, weights]) =>
    mean(
      questions.map((question) => {
        const { hits } = rankByBm25(snapshot, { query: parseQuery(question.query), count: 10 }, weights);
        const pointers = hits.map(({ file, place }) => ({ path: file.path, range: place.range }));
        if (!question.answer) return ndcgOf(pointers, question);
        return (Number(rankOf(pointers, question) === 1) + Number(isAnswered(root, pointers, question))) / 2;
      }),
    ),
  );
}

await runScript(async () => {
  const bySet: number[][] = [];
  for (const set of setsFrom(process.argv.slice(2))) bySet.push(await scoresOn(set));
  const scores = VARIANTS.map((_, at) => mean(bySet.map((each) => each[at]!)));
  printTable([
    ["Taken out", "Score", "Cost"],
    ...VARIANTS.map(([name], at) => [name, scores[at]!.toFixed(3), (scores[0]! - scores[at]!).toFixed(3)]),
  ]);
});
