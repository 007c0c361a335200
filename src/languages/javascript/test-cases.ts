// A JavaScript test is a call, not a definition, so a test file's symbols say little about it.
import type { Node } from "../../syntax/tree.js";
import { field } from "../../syntax/nodes.js";
import type { LineRange } from "../../text/lines.js";

/** Also `it.skip`, `test.describe` and `it.each([…])`. */
const DECLARER = /^(?:describe|suite|context|it|test)(?:\.\w+)*(?=$|[(`])/;

export interface TestCase {
  readonly title: string;
  /** The declaring function and the title, as in `it "adds"`. */
  readonly signature: string;
  readonly range: LineRange;
  /** How many groups hold it. */
  readonly depth: number;
}

export function testCasesIn(root: Node): TestCase[] {
  const openEnds: number[] = [];
  return root.descendantsOfType("call_expression").flatMap((call) => {
    const [title, ...rest] = field(call, "arguments")?.namedChildren ?? [];
    if (!title?.type.endsWith("string") || rest.length === 0) return [];
    const declarer = DECLARER.exec(field(call, "function")?.text ?? "")?.[0];
    if (!declarer || !rest.some(({ type }) => type.includes("function"))) return [];
    while ((openEnds.at(-1) ?? Infinity) <= call.startIndex) openEnds.pop();
    return {
      title: title.text.slice(1, -1),
      signature: `${declarer} ${title.text}`,
      range: { start: call.start.line, end: call.end.line },
      depth: openEnds.push(call.endIndex) - 1,
    };
  });
}
