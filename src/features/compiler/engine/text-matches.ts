import type { Span } from "../../../text/spans.js";
import { groupBy } from "../../../collections.js";
import { MAX_RANKED_FILE_BYTES } from "../../../workspace/limits.js";
import type { AnswerOf, QueryOf } from "../protocol.js";
import type { Engine } from "./engine.js";

export interface Site extends Span {
  readonly file: string;
}

export const keyOf = ({ file, start }: Site): string => `${start}:${file}`;

const NAME_PART = String.raw`[\p{ID_Continue}$\u200c\u200d]`;
const ENDS_IN_NAME = new RegExp(`${NAME_PART}$`, "u");
const STARTS_IN_NAME = new RegExp(`^${NAME_PART}`, "u");

/** Where `name` stands as a whole word: not inside a longer identifier. */
export function* wordsIn(text: string, name: string): Generator<Span> {
  if (!name) return;
  for (let start = text.indexOf(name); start !== -1; start = text.indexOf(name, start + name.length)) {
    const end = start + name.length;
    // Two units, since a letter may be a surrogate pair.
    if (ENDS_IN_NAME.test(text.slice(Math.max(0, start - 2), start))) continue;
    if (!STARTS_IN_NAME.test(text.slice(end, end + 2))) yield { start, end };
  }
}

export function matchesOf(engine: Engine, name: string, files = engine.sources): Site[] {
  return files.flatMap((file) =>
    Array.from(wordsIn(engine.disk.readFile(file) ?? "", name), (span) => ({ file, ...span })),
  );
}

export const isTooLarge = (engine: Engine, file: string): boolean =>
  (engine.disk.readFile(file)?.length ?? 0) > MAX_RANKED_FILE_BYTES;

export const unreadableAmong = (engine: Engine, files = engine.sources): string[] =>
  files.filter((file) => engine.disk.readFile(file) === undefined);

export function countText(engine: Engine, { name }: QueryOf<"countText">): AnswerOf<"countText"> {
  const byFile = groupBy(matchesOf(engine, name), ({ file }) => file);
  const files = Array.from(byFile, ([file, sites]) => ({ file, matches: sites.length }));
  return { files, unreadableFiles: unreadableAmong(engine) };
}
