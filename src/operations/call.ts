// The one way that a front end runs an operation.
import { isAbsolute } from "node:path";
import { nowMs } from "../clock.js";
import { toNavigatorError, type NavigatorError } from "../errors.js";
import type { CallContext } from "../features/context.js";
import type { Located } from "../features/dependencies/dependency.js";
import { isTelemetryOn } from "../telemetry/location.js";
import { recordCall } from "../telemetry/record.js";
import { clip } from "../text/lines.js";
import { checkArguments } from "./arguments.js";
import type { Operation } from "./operation.js";
import type { CallOptions, Session } from "./session.js";

export type RawArguments = Readonly<Record<string, unknown>>;

export interface Answer {
  readonly operation: Operation;
  readonly input: RawArguments;
  readonly result: object;
  /** Undefined for an operation that opened no repository. */
  readonly root: string | undefined;
  /** A server's other roots, where they might have changed the result. */
  readonly unsearchedRoots?: readonly string[];
}

function log(answer: Answer, frontEnd: string, durationMs: number): void {
  const { operation, input, result, root } = answer;
  if (root === undefined || operation.isAdmin || !isTelemetryOn()) return;
  recordCall({
    op: operation.capability ?? operation.name,
    root,
    input,
    result,
    durationMs,
    frontEnd,
    replyBytes: Buffer.byteLength(JSON.stringify(compactForm(answer))),
  });
}

/** An operation that takes a `dependency` also takes the absolute paths that one in another root has. */
async function runWhereAsked(
  operation: Operation,
  input: RawArguments & Located,
  context: CallContext,
): Promise<object> {
  const run = (asked: RawArguments, there: CallContext): Promise<object> => operation.run(asked, there);
  const mayBeElsewhere = input.dependency ?? ("dependency" in operation.parameters && isAbsolute(input.path ?? ""));
  if (!mayBeElsewhere) return run(input, context);
  return (await import("../features/dependencies/dependency.js")).runElsewhere(input, context, run);
}

/** Throws only `NavigatorError`. */
export async function callOperation(
  session: Session,
  operation: Operation,
  args: RawArguments,
  options: CallOptions = {},
): Promise<Answer> {
  try {
    const { input, repo } = checkArguments(operation.parameters, args);
    const runIn = (folder: string | undefined, asked: RawArguments): Promise<Answer> =>
      session.withContext(folder, options, async (context) => {
        const started = nowMs();
        const result = await runWhereAsked(operation, asked, context);
        const answer = { operation, input: asked, result, root: context.openedRoot() };
        log(answer, context.frontEnd, nowMs() - started);
        return answer;
      });
    const roots = operation.roots && repo === undefined && !input.dependency ? await session.servedRoots() : [];
    if (roots.length < 2) return await runIn(repo, input);
    return await (await import("./several-roots.js")).acrossRoots(operation, input, roots, runIn);
  } catch (error) {
    throw toNavigatorError(error);
  }
}

function labelled({ capability }: Operation, body: object): object {
  return capability ? { schema: `ai.mentu.navigator.${capability}.v1`, capability, ...body } : body;
}

/** The result with all its diagnostics. */
export const libraryForm = ({ operation, result }: Answer): object => labelled(operation, result);

export const compactForm = ({ operation, result, unsearchedRoots }: Answer): object =>
  labelled(operation, { ...(operation.compact?.(result) ?? result), unsearchedRoots });

const MAX_ECHOED_LENGTH = 400;

/** The caller has the text that they pasted, so its start is enough to tell requests apart. */
function echoOf(input: RawArguments): RawArguments {
  const isLong = (value: unknown): value is string => typeof value === "string" && value.length > MAX_ECHOED_LENGTH;
  return Object.fromEntries(
    Object.entries(input).map(([name, value]) => [name, isLong(value) ? clip(value, 60) : value]),
  );
}

/** What `--json` prints. */
export async function fullForm({ operation, input, result, root }: Answer): Promise<object> {
  if (!operation.capability || root === undefined) return labelled(operation, result);
  const { readGitState } = await import("../git/state.js");
  const repository = "repository" in result ? result.repository : { root, ...readGitState(root) };
  return labelled(operation, { generatedAt: new Date().toISOString(), repository, request: echoOf(input), ...result });
}

export function failureForm(operation: Operation, error: NavigatorError, args: RawArguments): object {
  return operation.failure?.(error, args) ?? { error: { code: error.code, message: error.message } };
}
