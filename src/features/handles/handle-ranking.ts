import createEngine from "wink-bm25-text-search";
import { rounded } from "../../collections.js";
import { compareText } from "../../text/order.js";
import type { Handle } from "./handle.js";
import { stemmedTerms } from "./terms.js";

const FIELD_WEIGHTS = { id: 5, title: 4, tags: 3, summary: 2, type: 2, scope: 2, status: 1, path: 1, relations: 1 };
/** The engine refuses a smaller collection, so one is padded with empty documents. */
const SMALLEST_COLLECTION = 3;
/** Puts the document with the very id asked for above any that mention it. */
const EXACT_ID_POINTS = 100;

type Field = keyof typeof FIELD_WEIGHTS;

export interface RankedHandle {
  readonly handle: Handle;
  readonly score: number;
  readonly why: string;
}

function fieldsOf(handle: Partial<Handle>): Record<Field, string> {
  const { id = "", title = "", summary = "", type = "", scope = "", status = "", path = "" } = handle;
  const tags = handle.tags?.join(" ") ?? "";
  const relations = handle.relations?.map(({ target }) => target).join(" ") ?? "";
  return { id, title, tags, summary, type, scope, status, path, relations };
}

/** The handles that share a word with `query`, best first. */
export function rankHandles(handles: readonly Handle[], query: string): RankedHandle[] {
  const engine = createEngine();
  engine.defineConfig({ fldWeights: FIELD_WEIGHTS });
  engine.definePrepTasks([stemmedTerms]);
  for (let at = 0; at < Math.max(handles.length, SMALLEST_COLLECTION); at++)
    engine.addDoc(fieldsOf(handles[at] ?? {}), at);
  engine.consolidate();
  const scores = new Map(engine.search(query, handles.length).map(([id, score]) => [Number(id), score]));
  const wanted = new Set(stemmedTerms(query));
  const words = new Set([query.trim(), ...query.split(/[\s,;?¿]+/)].map((word) => word.toLowerCase()));
  const ranked = handles.flatMap((handle, at) => {
    const score = scores.get(at);
    const id = handle.id?.toLowerCase() ?? "";
    const isExact =
      id !== "" && (id === query.trim().toLowerCase() || (handle.declaresId && /\d/.test(id) && words.has(id)));
    if (isExact) return [{ handle, score: rounded(EXACT_ID_POINTS + (score ?? 0)), why: "has this id" }];
    if (score === undefined) return [];
    const fields = Object.entries(fieldsOf(handle)).filter(([, text]) =>
      stemmedTerms(text).some((term) => wanted.has(term)),
    );
    return [{ handle, score: rounded(score), why: `matches ${fields.map(([name]) => name).join(", ")}` }];
  });
  return ranked.sort((a, b) => b.score - a.score || compareText(a.handle.path, b.handle.path));
}
