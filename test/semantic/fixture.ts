import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

export const TSCONFIG = JSON.stringify({ compilerOptions: { strict: true, module: "preserve", lib: ["es2020"] } });

/** A project in which `<|>` marks the position to ask about. A file set to undefined is left out. */
export function makeProject(marked) {
  const files = {};
  let at;
  for (const [file, text] of Object.entries({ "tsconfig.json": TSCONFIG, ...marked })) {
    if (text === undefined) continue;
    const [before, after] = typeof text === "string" ? text.split("<|>") : [text];
    if (after !== undefined) {
      const lines = before.split("\n");
      at = { file, line: lines.length, column: lines.at(-1).length + 1 };
    }
    files[file] = after === undefined ? before : before + after;
  }
  return { root: makeFolder(files), at };
}

export function openProject(marked) {
  const { root, at } = makeProject(marked);
  return { root, at, navigator: openNavigator(root) };
}

export const placesOf = ({ referenceGroups }) =>
  referenceGroups.flatMap(({ file, locations }) =>
    locations.map(({ range }) => `${file}:${range.start.line}:${range.start.column}`),
  );

export const linesOf = (result) => placesOf(result).map((place) => place.replace(/:\d+$/, ""));
