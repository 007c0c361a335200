// The interpreter does not reach all code, nor know every client. So what reads like a request is found in the text too.
import { once } from "../../../memoise.js";
import { PLACEHOLDER } from "../../../model/framework.js";
import { positionsIn } from "../../../syntax/positions.js";
import { isInCommentLine, surroundingsAt } from "../../accounting/appearance.js";
import { sendsNothing, verbOf, type Target } from "./request-calls.js";

const raw = String.raw;

const VERB = "get|post|put|patch|delete";
/** Another call may add the base. */
const WRAPPER = raw`(?:[&\w.!]{1,40}\((?:[\w.]{1,40}, ?)?)?`;
/** A helper such as `get_with_token` takes the user before the path. */
const CREDENTIALS = raw`(?:(?<=with\w{1,30}\(\s{0,40})[\w@.]{1,40},\s{0,40})?`;
/** A step of a builder that ends in a request. */
const STEP = raw`(?<=\.)(?:ur[il]|(?:path|target)(?=\([^()\n]{1,300}\)\s*\.(?:request|queryParam|resolveTemplate)\())`;
/** A call that takes a URL. */
const CALL = raw`(?<![\w$])(?:(?:Http|api_?|auth\w{0,12}_)?(?<verb>${VERB})(?:_?(?:json|async|request|as|(?:for|with)\w+))?|\w*fetch|ajax|request|open|${STEP}|URI\.create|sendBeacon)(?:<[^()\n]{0,80}>)?(?:\(\s*${CREDENTIALS}${WRAPPER}| )`;
/** As in a table of test cases. */
const METHOD = raw`(?:["'.]|Method)(?<method>${VERB})["']?,\s*${WRAPPER}`;
/** A path in quotes, with any base before it, and any sign that more is joined to it. */
const PATH = raw`(?:[\w.]{1,40} ?[+.] ?)?[f$]?(?<quote>["'\x60])(?<url>(?:\$?\{[^}\n]{0,80}\}|https?://[\w.:]{1,80})?/(?:\$\{[^}\n]{0,80}\}|(?!\$\{)[^\s"'\x60]){1,300})\k<quote>(?<more> ?[+.] )?`;
const REQUEST = new RegExp(raw`(?:${CALL}|${METHOD}|(?<row>[[({,]\s{0,40}))${PATH}`, "gi");
/** The cases that a test is run with. A path among them has its method in the test's body. */
const IN_CASES = /\b(?:parametrize|(?:it|test)\.each|InlineData|TestCase|ValueSource)\((?![^]*(?:\bdef |=>|\bvoid ))/;
const HOLE = /[$#]?\{[^}]*\}|%[sd]|\$\w+/g;
/** How far a call may start above its arguments. */
const LINES_UP = [0, 1, 2, 3];

/** `lines` has a request's own line, and then any other on which its call may start. */
export function speltRequests(text: string): (Target & { readonly lines: readonly number[] })[] {
  const positionOf = once(() => positionsIn(text));
  return Array.from(text.matchAll(REQUEST)).flatMap(({ index, groups: { verb, method, row, url = "", more } = {} }) => {
    const match = surroundingsAt(text, index, "");
    const [, callee = ""] = /(\w+)\([^()\n]*$/.exec(match.before) ?? [];
    if (isInCommentLine(match) || (method && sendsNothing(callee))) return [];
    if (row && !IN_CASES.test(match.before + row)) return [];
    const { line } = positionOf()(index + (row?.length ?? 0));
    const isCallAbove = method !== undefined && !/[({][^\n]*$/.test(match.before);
    return {
      method: verbOf(verb ?? method ?? ""),
      url: (more ? `${url}{}` : url).replace(HOLE, `${PLACEHOLDER}}`),
      lines: isCallAbove ? LINES_UP.map((up) => line - up) : [line],
    };
  });
}
