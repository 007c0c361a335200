// Finds the frames of stack traces, and other places in source code, in pasted text.
import { groupBy } from "../collections.js";
import { lineBefore } from "../text/lines.js";
import { escapeRegExp } from "../text/regexp.js";
import { fileNameOf } from "../workspace/paths.js";
import { messageOf, quotedSource, subjectOf, type Surroundings } from "./surroundings.js";
import { TRACE_FORMATS, type TraceFormat } from "./trace-formats.js";

export interface Place {
  /** With forward slashes, and perhaps from another machine. */
  readonly path: string | undefined;
  /** From 1. */
  readonly line: number | undefined;
  readonly column: number | undefined;
  /** The function's own name comes last, after those of its types and modules. Empty where none is given. */
  readonly names: readonly string[];
  /** The folders that its language would give the file. */
  readonly packages: readonly string[];
  /** The text of its line, where the trace shows it. */
  readonly source: string | undefined;
  /** What was printed with it, if it opens its trace. */
  readonly message: string | undefined;
  /** A name that its message says is on its line. */
  readonly subject: string | undefined;
  /** A frame belongs to a stack trace. Any other place stands alone. */
  readonly isFrame: boolean;
}

export interface FoundPlaces {
  /** Each trace has its innermost frame first. Root causes come first, then errors, then other lone places. */
  readonly traces: readonly (readonly Place[])[];
  /** 1 at each offset of the text that a place took. */
  readonly isTaken: Uint8Array;
  /** Matches what a logger or a collector has put before each line of a trace, if anything. */
  readonly linePrefix: RegExp | undefined;
}

interface Found {
  readonly match: RegExpExecArray;
  readonly order: TraceFormat["order"];
}

interface Trace {
  readonly places: Place[];
  readonly order: TraceFormat["order"];
  readonly urgency: number;
  /** The JVM suppressed it, or the exception that it caused. */
  readonly isSuppressed: boolean;
}

/** What compilers add to a function's name: closures, state machines, type arguments and hashes. */
const GENERATED_NAME =
  /^(?:(?:func|gowrap|deferwrap|range)?\d[\d_]*|0x\w+|h[0-9a-f]{16}|[a-z]__\w*|MoveNext|lambda|static|suspendImpl|closure|async_(?:fn|block)|anonfun|adapted)$/;
/** The method of a closure's class, and what Kotlin adds for default arguments and value classes. */
const GENERATED_END = /(?<=\$\d{1,4})\.(?:invoke|invokeSuspend|apply)$|\$default$|(?<=\.\w{1,99})-[\w-]{2,9}$/;
const ANONYMOUS = /<(?:module|anonymous|lambda|main|\w+comp|genexpr|clinit|top \(required\))>/;
const CONSTRUCTOR = /(\w+)\.(?:<init>|\.ctor)$/;
const TRACE_START =
  /Traceback \(|Suppressed: |^ {0,9}console\.\w{3,5}$|The above exception|During handling of|^_{3,99} \S|^goroutine \d|^[ \t]*[\w.\\:$]{0,200}(?:Error|Exception)\b/m;
/** The JVM and Node print a cause below what it caused, and Python does so with the members of a group. */
const CAUSE = /[Cc]aused by|\[cause\]:|\[previous exception\]|\+-\+-{9}/;
/** Jest gives the place of each call of `console.log` as a frame. */
const LOGGED = /^ {0,9}console\.(?:log|info|debug|warn)\n(?![^]*(?:Error|●))/m;
const URGENCY = { inclusion: -1, warning: 0, other: 1, error: 2, suppressed: 2.5, trace: 3 };

function namesIn(written: string): string[] {
  if (ANONYMOUS.test(written)) return [];
  const bare = written
    .replace(" in ", ".")
    .replace(GENERATED_END, "")
    .replace(CONSTRUCTOR, "$1.$1")
    .replace(/\[[^\]]*\]| as [^>]*|::<(?!impl).*/g, "");
  return (bare.match(/[\p{L}\p{N}_]+/gu) ?? []).filter((name) => !GENERATED_NAME.test(name));
}

function placeOf({ match, order }: Found, around: Surroundings, isFirst: boolean): Place {
  const { path, line, name = "", package: packages, source } = match.groups!;
  const number = line === undefined ? undefined : Number(line);
  const column = /[:([]\d{1,7}[:,](\d{1,5})/.exec(match[0].slice(-20) + around.after.slice(0, 6))?.[1];
  const isFrame = order !== "diagnostic";
  return {
    path: path?.replace(/\\+/g, "/"),
    line: number,
    column: column === undefined ? undefined : Number(column),
    names: namesIn(name),
    packages: packages?.split(".") ?? [],
    source: (source ?? quotedSource(around, number))?.trim() || undefined,
    message: isFirst ? messageOf(around, match[0]) : undefined,
    subject: isFirst && order !== "innermost-last" ? subjectOf(around, isFrame) : undefined,
    isFrame,
  };
}

function urgencyOf(text: string, { match, order }: Found, gap: string): number {
  if (order !== "diagnostic") return LOGGED.test(gap.slice(-600)) ? URGENCY.warning : URGENCY.trace;
  // A linter puts a file's name on a line of its own.
  const at = match.index + match[0].lastIndexOf("\n") + 1;
  const [before, after] = [text.slice(Math.max(0, at - 200), at), text.slice(at, at + 400)];
  // Rust puts the place on the line below its message.
  const line =
    before
      .split("\n")
      .slice(before.endsWith("--> ") ? -2 : -1)
      .join(" ") + after.split("\n", 1).join("");
  if (/(?:^In file included|^ {9,40}) ?from $/m.test(before.slice(-41))) return URGENCY.inclusion;
  const severity = /\b(?:(error|fatal|panic)|warn(?:ing)?|note)\b/i.exec(line);
  return !severity ? URGENCY.other : severity[1] ? URGENCY.error : URGENCY.warning;
}

/** Ruby marks a cause only by the lack of a `from` before its first frame. */
const opensRubyCause = ({ match }: Found, before: string): boolean =>
  match[0].includes(":in ") && before.endsWith("\n") && match.input.startsWith(": ", match.index + match[0].length);

function tracesOf(text: string, found: readonly Found[]): Place[][] {
  const traces: Trace[] = [];
  const endOf = (each?: Found): number => (each ? each.match.index + each.match[0].length : 0);
  let top = 0;
  found.forEach((each, at) => {
    const { match, order } = each;
    const before = text.slice(endOf(found[at - 1]), match.index);
    const around = { before, after: text.slice(endOf(each), found[at + 1]?.match.index) };
    const last = traces.at(-1);
    const isCause = CAUSE.test(before) || (order === "innermost-first" && opensRubyCause(each, before));
    if (order !== "diagnostic" && last?.order === order && !isCause && !TRACE_START.test(before))
      return void last.places.push(placeOf(each, around, false));
    const isSuppressed = before.includes("Suppressed: ") || (last?.isSuppressed === true && /\tCaused by/.test(before));
    if (!isSuppressed) top = Math.max(last && isCause ? top + 1 : -Infinity, urgencyOf(text, each, before));
    const urgency = isSuppressed ? URGENCY.suppressed : top;
    traces.push({ places: [placeOf(each, around, true)], order, urgency, isSuppressed });
  });
  // A panic's place comes again in its backtrace, and there with its function.
  const keyOf = ({ path, line }: Place): string => `${line}:${fileNameOf(path ?? "")}`;
  const withNames = new Set(traces.flatMap(({ places }) => places.filter(({ names }) => names.length > 0).map(keyOf)));
  // Node quotes the line at a place of its own, above the trace.
  const sources = new Map(
    traces.flatMap(({ places }) => places.filter(({ source }) => source)).map((place) => [keyOf(place), place.source]),
  );
  const isRepeated = (place: Place): boolean =>
    place.isFrame && place.names.length === 0 && withNames.has(keyOf(place));
  return traces
    .sort((a, b) => b.urgency - a.urgency)
    .map(({ places, order }) =>
      (order === "innermost-last" ? places.reverse() : places)
        .filter((place) => !isRepeated(place))
        .map((place) => ({ ...place, source: place.source ?? sources.get(keyOf(place)) })),
    );
}

/** This is part of the trace, and tells its order. */
const RUBY_LEAD = /(?:\d+: )?from $/;

/** What stands before most frames, whatever its numbers are. */
function prefixOf(text: string, found: readonly Found[]): RegExp | undefined {
  const frames = found.filter(({ order }) => order !== "diagnostic");
  const heads = frames.map(({ match }) => lineBefore(text, match.index).replace(RUBY_LEAD, "").trimEnd());
  const shapes = groupBy(heads, (head) => escapeRegExp(head).replace(/\d+/g, "\\d+").replace(/ +/g, " +"));
  const [shape = ""] = [...shapes].find(([, { length }]) => length > 1 && length * 2 >= frames.length) ?? [];
  return /\w/.test(shape) ? new RegExp(`^${shape} ?`, "gm") : undefined;
}

export function findPlaces(text: string): FoundPlaces {
  const isTaken = new Uint8Array(text.length);
  const found: Found[] = [];
  // Most queries have no place, and would pay for compiling every pattern.
  for (const { pattern, order } of /[:([L \t=]\d|#lines-|\bat \S{1,300}\(|\n/.test(text) && /\.|::|file:/.test(text)
    ? TRACE_FORMATS
    : []) {
    for (const match of text.matchAll(pattern)) {
      const end = match.index + match[0].length;
      if (isTaken.subarray(match.index, end).includes(1)) continue;
      isTaken.fill(1, match.index, end);
      found.push({ match, order });
    }
  }
  found.sort((a, b) => a.match.index - b.match.index);
  return { traces: tracesOf(text, found), isTaken, linePrefix: prefixOf(text, found) };
}
