// Finds the frames of stack traces, and other places in source code, in pasted text.
import { groupBy } from "../collections.js";
import { lineBefore } from "../text/lines.js";
import { escapeRegExp } from "../text/regexp.js";
import { TRACE_FORMATS, type TraceFormat } from "./trace-formats.js";

export interface Place {
  /** With forward slashes, and perhaps from another machine. */
  readonly path: string | undefined;
  /** From 1. */
  readonly line: number | undefined;
  /** The function's own name comes last, after those of its types and modules. Empty where none is given. */
  readonly names: readonly string[];
  /** The folders that its language would give the file. */
  readonly packages: readonly string[];
  /** The text of its line, where the trace shows it. */
  readonly source: string | undefined;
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
}

/** What compilers add to a function's name: closures, state machines, type arguments and hashes. */
const GENERATED_NAME =
  /^(?:(?:func|gowrap|deferwrap|range)?\d[\d_]*|0x\w+|h[0-9a-f]{16}|[a-z]__\w*|MoveNext|lambda|static|suspendImpl|closure|async_(?:fn|block)|anonfun|adapted)$/;
/** The method of a closure's class, and what Kotlin adds for default arguments and value classes. */
const GENERATED_END = /(?<=\$\d{1,4})\.(?:invoke|invokeSuspend|apply)$|\$default$|(?<=\.\w{1,99})-[\w-]{2,9}$/;
const ANONYMOUS = /<(?:module|anonymous|lambda|main|\w+comp|genexpr|clinit|top \(required\))>/;
const CONSTRUCTOR = /(\w+)\.(?:<init>|\.ctor)$/;
const TRACE_START = /Traceback \(|Caused by|\[cause\]:|^goroutine \d|^[ \t]*[\w.\\:$]{0,200}(?:Error|Exception)\b/m;
const URGENCY = { warning: 0, other: 1, error: 2, trace: 3 };

function namesIn(written: string): string[] {
  if (ANONYMOUS.test(written)) return [];
  const bare = written
    .replace(" in ", ".")
    .replace(GENERATED_END, "")
    .replace(CONSTRUCTOR, "$1.$1")
    .replace(/\[[^\]]*\]| as [^>]*/g, "");
  return (bare.match(/[\p{L}\p{N}_]+/gu) ?? []).filter((name) => !GENERATED_NAME.test(name));
}

function placeOf({ match, order }: Found): Place {
  const { path, line, name = "", package: packages, source } = match.groups!;
  return {
    path: path?.replace(/\\+/g, "/"),
    line: line === undefined ? undefined : Number(line),
    names: namesIn(name),
    packages: packages?.split(".") ?? [],
    source: source?.trim() || undefined,
    isFrame: order !== "diagnostic",
  };
}

function urgencyOf(text: string, { match, order }: Found): number {
  if (order !== "diagnostic") return URGENCY.trace;
  // A linter puts a file's name on a line of its own.
  const at = match.index + match[0].lastIndexOf("\n") + 1;
  const [before, after] = [text.slice(Math.max(0, at - 200), at), text.slice(at, at + 400)];
  // Rust puts the place on the line below its message.
  const line =
    before
      .split("\n")
      .slice(before.endsWith("--> ") ? -2 : -1)
      .join(" ") + after.split("\n", 1).join("");
  const severity = /\b(?:(error|fatal|panic)|warn(?:ing)?|note)\b/i.exec(line);
  return !severity ? URGENCY.other : severity[1] ? URGENCY.error : URGENCY.warning;
}

function tracesOf(text: string, found: readonly Found[]): Place[][] {
  const traces: Trace[] = [];
  let end = 0;
  for (const each of found) {
    const { match, order } = each;
    const [last, between] = [traces.at(-1), text.slice(end, match.index)];
    end = match.index + match[0].length;
    if (order !== "diagnostic" && last?.order === order && !TRACE_START.test(between)) last.places.push(placeOf(each));
    else {
      // The JVM and Node print a cause below what it caused.
      const urgency = last && /Caused by|\[cause\]:/.test(between) ? last.urgency + 1 : 0;
      traces.push({ places: [placeOf(each)], order, urgency: Math.max(urgency, urgencyOf(text, each)) });
    }
  }
  // A panic's place comes again in its backtrace, and there with its function.
  const keyOf = ({ path, line }: Place): string => `${line}:${path?.replace(/^\.\//, "")}`;
  const withNames = new Set(traces.flatMap(({ places }) => places.filter(({ names }) => names.length > 0).map(keyOf)));
  const isRepeated = (place: Place): boolean =>
    place.isFrame && place.names.length === 0 && withNames.has(keyOf(place));
  return traces
    .map((trace) => ({ ...trace, places: trace.places.filter((place) => !isRepeated(place)) }))
    .sort((a, b) => b.urgency - a.urgency)
    .map(({ places, order }) => (order === "innermost-last" ? places.reverse() : places));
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
