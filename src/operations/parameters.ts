// A parameter is declared once. The CLI flag, the MCP schema, validation and the reference page all read this record.
import * as z from "zod/mini";

interface Common {
  /** One short sentence: every MCP conversation pays for it. */
  readonly help: string;
  readonly required?: boolean;
  /** Keeps a parameter out of the MCP schema, or off the command line. The library takes them all. */
  readonly only?: "cli" | "mcp";
  /** Setting it asks for a reply of that size, so the server's cut at 10,000 bytes does not apply. */
  readonly sizesReply?: boolean;
}

export type ParameterType = "string" | "integer" | "boolean" | "list";

export interface Parameter<Value = unknown, Options extends Common = Common> {
  readonly type: ParameterType;
  readonly schema: z.ZodMiniType<Value>;
  /** Completes "NAME must be …". */
  readonly expects: string;
  readonly options: Options;
  readonly default?: unknown;
  readonly choices?: readonly string[];
  readonly isPasted?: boolean;
  readonly min?: number;
  readonly max?: number;
}

export type Parameters = Readonly<Record<string, Parameter>>;

const MAX_TEXT_LENGTH = 4_096;

type Defaulted<Value> = Common & { readonly default?: Value };

/** Text that is not blank. An empty optional value counts as left out. */
export function text<const Options extends Defaulted<string> & { readonly blank?: boolean }>(
  options: Options,
): Parameter<string, Options> {
  const schema = z.string().check(z.maxLength(MAX_TEXT_LENGTH), z.regex(options.blank ? /[^]/ : /\S/));
  return {
    type: "string",
    schema,
    expects: "text that is not empty, of at most 4,096 characters",
    options,
    default: options.default,
  };
}

export const MAX_PASTED_BYTES = 256 * 1024;

/** Text that may be a whole issue or log. On the command line, `-` reads it from standard input. */
export function pasted<const Options extends Common>(options: Options): Parameter<string, Options> {
  const isShortEnough = (value: string): boolean => Buffer.byteLength(value) <= MAX_PASTED_BYTES;
  const schema = z.string().check(z.refine(isShortEnough), z.regex(/\S/));
  const expects = "text that is not empty, of at most 256 KiB (of a longer log, pass the part around the error)";
  return { type: "string", schema, expects, options, isPasted: true };
}

export function integer<const Options extends Defaulted<number> & { readonly min: number; readonly max?: number }>(
  options: Options,
): Parameter<number, Options> {
  const { min, max } = options;
  const schema = z.int().check(z.gte(min), z.lte(max ?? Number.MAX_SAFE_INTEGER));
  const expects = max === undefined ? `a whole number, ${min} or more` : `a whole number from ${min} to ${max}`;
  return { type: "integer", schema, expects, options, default: options.default, min, max };
}

/** One that defaults to true is `--no-NAME` on the command line. */
export function flag<const Options extends Defaulted<boolean>>(options: Options): Parameter<boolean, Options> {
  return { type: "boolean", schema: z.boolean(), expects: "true or false", options, default: options.default };
}

export function choice<const Choice extends string, const Options extends Defaulted<NoInfer<Choice>>>(
  choices: readonly Choice[],
  options: Options,
): Parameter<Choice, Options> {
  const schema = z.enum(choices) as unknown as z.ZodMiniType<Choice>;
  return {
    type: "string",
    schema,
    expects: `one of ${choices.join(", ")}`,
    options,
    default: options.default,
    choices,
  };
}

/** A repeatable flag on the command line. */
export function list<const Options extends Common>(options: Options): Parameter<string[], Options> {
  const schema = z.array(z.string().check(z.maxLength(MAX_TEXT_LENGTH))).check(z.maxLength(200));
  return { type: "list", schema, expects: "a list of at most 200 strings", options };
}

type ValueOf<P> = P extends Parameter<infer Value> ? Value : never;
type KeysWith<P extends Parameters, Options> = { [K in keyof P]: P[K]["options"] extends Options ? K : never }[keyof P];
type RequiredKeys<P extends Parameters> = KeysWith<P, { required: true }>;
type PresentKeys<P extends Parameters> = RequiredKeys<P> | KeysWith<P, { default: unknown }>;

/** What a caller passes. */
export type Arguments<P extends Parameters> = { readonly [K in RequiredKeys<P>]: ValueOf<P[K]> } & {
  readonly [K in Exclude<keyof P, RequiredKeys<P>>]?: ValueOf<P[K]> | null;
};

/** What `run` receives: checked, with defaults filled in. */
export type Input<P extends Parameters> = { readonly [K in PresentKeys<P>]: ValueOf<P[K]> } & {
  readonly [K in Exclude<keyof P, PresentKeys<P>>]?: ValueOf<P[K]>;
};
