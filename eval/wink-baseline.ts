// Plain wink-bm25-text-search over whole files: the baseline for quality and for speed.
import winkBm25 from "wink-bm25-text-search";
import { splitLines } from "../src/text/lines.js";
import type { Pointer } from "./labels.js";

export function winkSearcher(paths: readonly string[], read: (path: string) => string): (query: string) => Pointer[] {
  // It refuses fewer documents than this.
  if (paths.length < 3) return () => [];
  const engine = winkBm25();
  engine.defineConfig({ fldWeights: { body: 1 } });
  engine.definePrepTasks([(text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []]);
  const pointers = paths.map((path, at) => {
    const body = read(path);
    engine.addDoc({ body }, at);
    return { path, range: { start: 1, end: splitLines(body).length } };
  });
  engine.consolidate();
  return (query) => engine.search(query, 10).map(([at]) => pointers[Number(at)]!);
}
