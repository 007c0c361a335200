// The shape that every `code.*` tool answers in.
import type { NavigatorError } from "../errors.js";
import { LANGUAGE_IDS } from "../languages/language.js";
import { choice, integer, text } from "./parameters.js";

export interface CodeEnvelope<Data> {
  readonly tool: string;
  readonly status: "ok" | "partial" | "error";
  readonly summary: string;
  readonly data: Data;
  readonly errors: readonly { readonly code: string; readonly message: string }[];
  readonly meta: {
    readonly query: object;
    readonly resolvedPath: string | null;
    readonly truncated: boolean;
    readonly counts: Readonly<Record<string, number>>;
    readonly detection: Readonly<Record<string, string | undefined>>;
  };
}

export interface CodeAnswer<Data> extends Partial<Omit<CodeEnvelope<Data>["meta"], "truncated">> {
  readonly summary: string;
  readonly data: Data;
  /** Each says what is missing and how to get it. Any one makes the result `partial`. */
  readonly cuts?: readonly (string | false | undefined)[];
}

export function codeEnvelope<Data>(tool: string, answer: CodeAnswer<Data>): CodeEnvelope<Data> {
  const { summary, data, query = {}, resolvedPath = null, counts = {}, detection = {} } = answer;
  const errors = (answer.cuts ?? []).flatMap((message) => (message ? [{ code: "RESULT_TRUNCATED", message }] : []));
  const truncated = errors.length > 0;
  return {
    tool,
    status: truncated ? "partial" : "ok",
    summary,
    data,
    errors,
    meta: { query, resolvedPath, truncated, counts, detection },
  };
}

/** For `shorten`: the same envelope around less data. `returnedCount` replaces that of `meta.counts`. */
export function withLessData<Data>(
  envelope: CodeEnvelope<Data>,
  data: Data,
  howToGetTheRest: string,
  returnedCount?: number,
): CodeEnvelope<Data> {
  const cut = { code: "RESULT_TRUNCATED", message: `Cut to fit the reply. ${howToGetTheRest}` };
  const counts = { ...envelope.meta.counts, ...(returnedCount !== undefined && { returnedCount }) };
  return {
    ...envelope,
    status: "partial",
    data,
    errors: [...envelope.errors, cut],
    meta: { ...envelope.meta, truncated: true, counts },
  };
}

/** The contract has a fixed list of codes; ours that it lacks map to the nearest. */
const CONTRACT_CODES: Partial<Record<NavigatorError["code"], string>> = {
  SECRET_PATH: "UNSUPPORTED_FILE",
  FILE_UNREADABLE: "UNSUPPORTED_FILE",
  ROOT_NOT_FOUND: "FILE_NOT_FOUND",
};

export function codeFailure(tool: string): (error: NavigatorError) => CodeEnvelope<null> {
  return ({ code, message }) => ({
    ...codeEnvelope(tool, { summary: "The call failed.", data: null }),
    status: "error",
    errors: [{ code: CONTRACT_CODES[code] ?? code, message }],
  });
}

export const codeLimit = integer({ help: "Most items.", min: 1, max: 200, default: 50, sizesReply: true });

export const codeLanguage = choice(LANGUAGE_IDS, { help: "Only this language." });

export const codeFramework = text({ help: "Only this framework's language, such as spring." });
