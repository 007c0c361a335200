// The calls between the functions that `explore` shows, the callers of the best few, and their tests.
import { sum } from "../../collections.js";
import { NavigatorError } from "../../errors.js";
import type { Snapshot } from "../../index/snapshot.js";
import type { Query } from "../../query/query.js";
import { rankByBm25 } from "../../rank/retrievers.js";
import { findCallers, type CallSite } from "../calls/callers.js";
import type { TraceTarget } from "../calls/choices.js";
import { TOP_LEVEL } from "../calls/locations.js";
import { callsOfNames } from "../calls/named-calls.js";
import { bytesOf } from "./excerpts.js";
import type { HitSource } from "./sources.js";

/** `at` is the `path:line` of the call. A call that is certain has no `confidence`. */
export interface Call {
  readonly from: string;
  readonly to: string;
  readonly at: string;
  readonly confidence?: string;
}

export interface Test {
  readonly name: string | undefined;
  readonly at: string;
  readonly why: string;
}

/** Callers are looked for this many of the best functions. */
const TRACED = 3;
const CALLERS_EACH = 3;
const MAX_TESTS = 3;
/** The source that may be parsed for callers, in bytes. A common name is left to a trace of its own. */
const MAX_TRACED_BYTES = 1_000_000;

const nameOf = ({ hit }: HitSource): string => hit.definition.names.own.text;
const labelOf = (source: HitSource): string => source.within ?? nameOf(source);
const targetOf = (source: HitSource): TraceTarget => ({
  path: source.path,
  symbol: nameOf(source),
  line: source.headLine,
});
const holds = ({ path, range }: HitSource, place: { path: string; line: number }): boolean =>
  path === place.path && range.start <= place.line && place.line <= range.end;
const doubtOf = (confidence: string | undefined): string | undefined =>
  confidence === "resolved" ? undefined : confidence;

/** Undefined for a function that cannot be traced, as one in a language without call rules. */
async function ifTraceable<Result>(trace: Promise<Result>): Promise<Result | undefined> {
  return trace.catch((error: unknown) => {
    if (error instanceof NavigatorError) return undefined;
    throw error;
  });
}

async function callsBetween(snapshot: Snapshot, functions: readonly HitSource[], signal: AbortSignal): Promise<Call[]> {
  const calls: Call[] = [];
  for (const from of functions) {
    const body = from.lines.slice(from.headLine - from.range.start).filter(({ kind }) => kind === "code");
    const words = new Set(body.flatMap(({ text }) => text.match(/[\w$]+/g) ?? []));
    const names = new Set(functions.map(nameOf).filter((name) => name !== nameOf(from) && words.has(name)));
    // Only a function that names another is worth parsing.
    const found = names.size > 0 ? await ifTraceable(callsOfNames(snapshot, targetOf(from), names, signal)) : [];
    for (const to of functions) {
      const call = found?.find(({ callee }) => holds(to, { path: callee.path, line: callee.symbol.line }));
      if (call && to !== from)
        calls.push({
          from: labelOf(from),
          to: labelOf(to),
          at: `${from.path}:${call.line}`,
          confidence: doubtOf(call.confidence),
        });
    }
  }
  return calls;
}

/** The first call from each function, where it is known to be a call of this one. */
function distinctCallers(sites: readonly CallSite[]): CallSite[] {
  const sure = sites.filter(({ confidence }) => confidence !== "ambiguous");
  const first = new Map(sure.toReversed().map((site) => [`${site.path}:${site.caller?.line}`, site]));
  return sure.filter((site) => first.get(`${site.path}:${site.caller?.line}`) === site);
}

async function callersOf(snapshot: Snapshot, functions: readonly HitSource[], signal: AbortSignal) {
  const found = { callers: [] as Call[], tests: [] as Test[], withMore: [] as string[], untraced: [] as string[] };
  const parsed = new Set<string>();
  let room = MAX_TRACED_BYTES;
  for (const source of functions.slice(0, TRACED)) {
    const to = labelOf(source);
    const files = snapshot
      .filesWithIdentifier(nameOf(source))
      .filter(({ path, language }) => language && !parsed.has(path));
    const cost = sum(files.map(({ size }) => size));
    const trace = cost <= room ? await ifTraceable(findCallers(snapshot, targetOf(source), { signal })) : undefined;
    if (!trace) {
      found.untraced.push(to);
      continue;
    }
    room -= cost;
    for (const { path } of files) parsed.add(path);
    const others = trace.sites.filter((site) => !functions.some((each) => holds(each, site)));
    const isTest = ({ path }: CallSite): boolean => snapshot.file(path)?.kind === "test";
    const callers = distinctCallers(others).filter((site) => !isTest(site));
    for (const { path, line, caller, confidence } of callers.slice(0, CALLERS_EACH))
      found.callers.push({
        from: caller?.qualifiedName ?? TOP_LEVEL,
        to,
        at: `${path}:${line}`,
        confidence: doubtOf(confidence),
      });
    for (const { path, line, caller } of distinctCallers(trace.sites).filter(isTest))
      found.tests.push({ name: caller?.qualifiedName, at: `${path}:${line}`, why: `calls ${to}` });
    if (
      callers.length > CALLERS_EACH ||
      trace.gaps.length > 0 ||
      others.some(({ confidence }) => confidence === "ambiguous")
    )
      found.withMore.push(to);
  }
  return found;
}

/** Most tests reach a function through others, so they are found as the function was. */
function testsAbout(snapshot: Snapshot, query: Query): Test[] {
  const { hits } = rankByBm25(snapshot, {
    query,
    count: MAX_TESTS,
    accepts: ({ kind, language }) => kind === "test" && !!language,
  });
  return hits.map(({ file, place, definition }) => ({
    name: place.label || undefined,
    at: `${file.path}:${definition.line || place.range.start}`,
    why: "matches the query",
  }));
}

/** All of it takes at most `budget` bytes of JSON. */
export async function relationsOf(
  snapshot: Snapshot,
  query: Query,
  sources: readonly HitSource[],
  budget: number,
  signal: AbortSignal,
) {
  const functions = sources.filter(({ hit }) => hit.definition.isFunction);
  const calls = await callsBetween(snapshot, functions, signal);
  const { callers, tests: calling, withMore, untraced } = await callersOf(snapshot, functions, signal);
  const about = functions.length > 0 && calling.length < MAX_TESTS ? testsAbout(snapshot, query) : [];
  const isNew = ({ name, at }: Test): boolean =>
    !calling.some((each) => each.at === at || (name && each.name === name));
  const tests = [...calling, ...about.filter(isNew)].slice(0, MAX_TESTS);
  const notes = [
    withMore.length > 0 && `More may call ${withMore.join(", ")}.`,
    untraced.length > 0 && `Callers were not traced for ${untraced.join(", ")}.`,
  ].filter((note) => note !== false);
  const lists = [calls, callers, tests];
  if (bytesOf([notes, lists]) > budget)
    notes.splice(0, Infinity, "Calls, callers and tests were cut to fit.", ...(budget > 1_000 ? notes : []));
  while (bytesOf([notes, lists]) > budget && lists.some(({ length }) => length > 0))
    lists.reduce((a, b) => (b.length > a.length ? b : a)).pop();
  return { calls, callers, tests, notes };
}
