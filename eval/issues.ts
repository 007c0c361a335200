// How often an issue's text leads to what its fix changed.
import { explore } from "../src/features/explore/explore.js";
import { REPLY_LIMIT_BYTES } from "../src/features/budget.js";
import { locateHits } from "../src/features/locate/locate-hits.js";
import { mean, printTable, type LabelledSet } from "./harness.js";
import { lastRankOf, titleOf } from "./labels.js";
import { eachQuestion } from "./revisions.js";

export async function scoreIssues(sets: readonly LabelledSet[]): Promise<void> {
  const figures = new Map<string, number[]>();
  const add = (name: string, holds: boolean): unknown =>
    figures.set(name, [...(figures.get(name) ?? []), Number(holds)]);
  for (const set of sets) {
    await eachQuestion(set, (question, session) =>
      session.withContext(undefined, {}, async (context) => {
        const ranksFor = async (query: string) => {
          const { hits } = await locateHits({ query, k: 20, retriever: "bm25" }, context);
          return lastRankOf(
            hits.map(({ path, line }) => ({ path, range: { start: line, end: line } })),
            question,
          );
        };
        if (question.targets.length > 0) {
          const { file, target } = await ranksFor(question.query);
          for (const depth of [1, 3, 5]) add(`file@${depth}`, file <= depth);
          for (const depth of [5, 10]) add(`function@${depth}`, target <= depth);
          add("function@10, by the title", (await ranksFor(titleOf(question))).target <= 10);
        }
        const { excerpts } = await explore({ query: question.query, maxBytes: REPLY_LIMIT_BYTES }, context);
        add(
          "shown",
          excerpts.some(({ path, range }) =>
            question.edits?.[path]?.some((line) => range.start <= line && line <= range.end),
          ),
        );
      }),
    );
  }
  printTable([
    ["Figure", "Issues", "Share"],
    ...[...figures].map(([name, each]) => [name, each.length, mean(each).toFixed(3)]),
  ]);
}
