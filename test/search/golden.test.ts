import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { CORPUS, PROJECT } from "../support/repository.js";

// After a change to the ranking: `npm test -- golden --update`, then read the diff.
it("ranks the sample repository as recorded", async () => {
  const navigator = openNavigator(CORPUS);
  const rows = [];
  for (const line of readFileSync(join(PROJECT, "eval/questions.jsonl"), "utf8").trim().split("\n")) {
    const { q: query } = JSON.parse(line);
    const { hits } = await navigator.locate({ query, k: 3 });
    rows.push(
      query,
      ...hits.map(({ score, path, range }) => `  ${score.toFixed(2)} ${path}:${range.start}-${range.end}`),
    );
  }
  await expect(`${rows.join("\n")}\n`).toMatchFileSnapshot("../golden/rankings.txt");
});
