import { expect } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

const CURSOR = "<|>";
const EXPECTED = /(?:\/\/|#) (resolved|probable|ambiguous)\b/;

/**
 * `<|>` stands before the name of a definition. Each line that calls it ends in a comment with the confidence of that
 * call, and no other line may be reported.
 */
export async function checkCallers(files, expectedStatus = "ok") {
  const lines = Object.entries(files).flatMap(([path, text]) =>
    text.split("\n").map((text, index) => ({ path, line: index + 1, text })),
  );
  const { path, line, text } = lines.find((each) => each.text.includes(CURSOR));
  const symbol = /<\|>`?(\w+(?:\?(?=;))?)/.exec(text)[1];
  const root = makeFolder(
    Object.fromEntries(Object.entries(files).map(([name, content]) => [name, content.replace(CURSOR, "")])),
  );
  const { data, status } = await openNavigator(root).traceCallers({ path, symbol, line });
  const expected = lines.flatMap((each) =>
    EXPECTED.test(each.text) ? [`${each.path}:${each.line} ${EXPECTED.exec(each.text)[1]}`] : [],
  );
  expect(data.items.map((item) => `${item.path}:${item.line} ${item.confidence}`).sort()).toEqual(expected.sort());
  expect(status).toBe(expectedStatus);
  return data.items;
}
