import fc from "fast-check";
import { expect, it } from "vitest";
import winkBm25 from "wink-bm25-text-search";
import { IndexKeeper } from "../../src/index/keeper.js";
import { CODE_FILE_B, CODE_FILE_K1, FILE_B, FILE_K1, PASSAGE_B, PASSAGE_K1 } from "../../src/rank/bm25.js";
import { gatherEvidence } from "../../src/rank/evidence.js";
import { readQuery } from "../../src/query/query.js";
import { exactTerms } from "../../src/rank/terms.js";
import { Walker } from "../../src/workspace/walker.js";
import { Workspace } from "../../src/workspace/workspace.js";
import { check } from "../support/property.js";
import { makeFolder } from "../support/repository.js";

const word = fc.constantFrom("kilo", "lima", "mike", "oscar", "papa", "romeo", "tango");
const corpus = fc.array(fc.array(word, { minLength: 1, maxLength: 30, size: "max" }), { minLength: 3, maxLength: 9 });

function winkScores(documents, query, parameters) {
  const engine = winkBm25();
  engine.defineConfig({ fldWeights: { body: 1 }, bm25Params: { ...parameters, k: 1 } });
  engine.definePrepTasks([(text) => text.split(" ")]);
  documents.forEach((body, at) => engine.addDoc({ body }, at));
  engine.consolidate(9);
  const scores = new Map(engine.search(query, documents.length));
  return documents.map((_, at) => expect.closeTo(scores.get(String(at)) ?? 0, 4));
}

it.each([
  ["md", { k1: FILE_K1, b: FILE_B }],
  ["js", { k1: CODE_FILE_K1, b: CODE_FILE_B }],
])("scores .%s files and their passages as wink does", (extension, fileParameters) =>
  check(
    fc.asyncProperty(corpus, fc.uniqueArray(word, { minLength: 1 }), async (texts, words) => {
      const documents = texts.map((each) => each.join(" "));
      const root = makeFolder(Object.fromEntries(documents.map((text, at) => [`${at}.${extension}`, text])));
      const keeper = new IndexKeeper(new Workspace(root), { cache: false });
      const snapshot = await keeper.current(() => new Walker(root).walk(), { signal: new AbortController().signal });
      const query = words.join(" ");
      const { files, bestPassages } = gatherEvidence(snapshot, exactTerms(snapshot, readQuery(query).title));
      expect([...files.file.slice(0, documents.length)]).toEqual(winkScores(documents, query, fileParameters));
      expect([...bestPassages.slice(0, documents.length)]).toEqual(
        winkScores(documents, query, { k1: PASSAGE_K1, b: PASSAGE_B }),
      );
    }),
    40,
  ),
);
