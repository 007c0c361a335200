import type { NavigatorError } from "../errors.js";
import type { Budget } from "../features/budget.js";
import type { CallContext } from "../features/context.js";
import type { Input, Parameters } from "./parameters.js";

export const TOOLSETS = ["agent", "core", "navigator", "code", "tags", "semantic", "upkeep"] as const;
export type Toolset = (typeof TOOLSETS)[number];

/**
 * One command, declared once for the three front ends. Every declaration is loaded at start-up, so its file imports only
 * types and other declarations, and `run` loads the real work with `await import()`.
 */
export interface Operation<P extends Parameters = Parameters, Result extends object = object> {
  /** The library's method, in camel case. The terminal view is `cli/views/COMMAND.ts`. */
  readonly name: string;
  /** What it does and when to choose it, for `--help` and for a model. */
  readonly description: string;
  /** `repo` is added by the front ends. Names are the MCP ones; `max_depth` and `maxDepth` both become `--max-depth`. */
  readonly parameters: P;
  /** With it, the result gets `schema` and `capability`, and the full form gets `repository`, `request` and `generatedAt`. */
  readonly capability?: string;
  readonly command?: {
    readonly name: string;
    readonly aliases?: readonly string[];
    /** Parameters that may be given by position. The last takes all remaining words if `rest` is set. */
    readonly positionals?: readonly (keyof P & string)[];
    readonly rest?: boolean;
    /** A flag that asks for the terminal view even in a pipe, as one that prints a diagram does. */
    readonly textFlag?: keyof P & string;
    /** The exit code for a usage error, where it is not 2. */
    readonly usageExitCode?: number;
  };
  readonly tool?: {
    readonly name: string;
    readonly toolsets: readonly Toolset[];
    /** Whether the reply has `structuredContent` beside its text. */
    readonly structured?: boolean;
  };
  run(input: Input<P>, context: CallContext): Promise<Result>;
  /** The form for agents: no constants, echoes of the request or fixed advice. By default, the whole result. */
  compact?(result: Result): object;
  /** The text of an MCP reply, where it is not the compact form as JSON. `body` is that form, or a `failure`. */
  toText?(body: object): string | Promise<string>;
  /** What may be cut where the reply would pass the server's limit. */
  readonly budget?: Budget<NoInfer<Result>>;
  /** What a call that names no `repo` covers, in a server with several roots. Without this, it is the first root's. */
  readonly roots?: {
    /** `all` joins their results. `one` is the first that can answer, and so is `file`, where the others cannot matter. */
    readonly covers: "all" | "one" | "file";
    /** Puts the joined result right, where joining its lists is not enough. */
    combine?(joined: NoInfer<Result>, parts: readonly NoInfer<Result>[], input: Input<P>): NoInfer<Result>;
  };
  /** It looks after the installation, so the telemetry log leaves it out. */
  readonly isAdmin?: true;
  /** The body of an error, where the tool's contract has a shape for one. The library throws instead. */
  failure?(error: NavigatorError, args: Readonly<Record<string, unknown>>): object;
  /** The CLI's exit code for a result, where it is not 0. */
  exitCode?(result: Result): number;
}

/** What a server lists. Most tools are one operation each, and `route` gives it. */
export interface Tool {
  readonly name: string;
  readonly toolsets: readonly Toolset[];
  readonly description: string;
  /** Those that are listed. */
  readonly parameters: Parameters;
  route(args: Readonly<Record<string, unknown>>): { operation: Operation; args: Readonly<Record<string, unknown>> };
}

export function defineOperation<const Name extends string, P extends Parameters, Result extends object>(
  operation: Operation<P, Result> & { readonly name: Name },
): Operation<P, Result> & { readonly name: Name } {
  return operation;
}

export type ResultOf<O> = O extends { run(...args: never[]): Promise<infer Result> } ? Result : never;
