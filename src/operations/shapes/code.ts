// The shape that every `code.*` tool answers in.
import type { NavigatorError } from "../../errors.js";
import type { CodeAnswer } from "../../features/answer.js";
import type { Budget, Cut } from "../../features/budget.js";
import type { CallContext } from "../../features/context.js";
import { LANGUAGE_IDS } from "../../languages/catalog.js";
import type { Operation } from "../operation.js";
import { defineOperation } from "../operation.js";
import type { Input, Parameters } from "../parameters.js";
import { choice, integer, text } from "../parameters.js";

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

function envelope<Data>(tool: string, answer: CodeAnswer<Data>, query: object = {}): CodeEnvelope<Data> {
  const { summary, data, resolvedPath = null, counts = {}, detection = {} } = answer;
  const errors = (answer.cuts ?? []).flatMap((message) => (message ? [{ code: "RESULT_TRUNCATED", message }] : []));
  const truncated = errors.length > 0;
  const meta = { query, resolvedPath, truncated, counts, detection };
  return { tool, status: truncated ? "partial" : "ok", summary, data, errors, meta };
}

function markEnvelope<Data extends object>(whole: CodeEnvelope<Data>, { kept, note }: Cut): CodeEnvelope<Data> {
  const counted = <Fields extends object>(fields: Fields): Fields =>
    "returnedCount" in fields ? { ...fields, returnedCount: kept } : fields;
  return {
    ...whole,
    status: "partial",
    data: counted(whole.data),
    errors: [...whole.errors, { code: "RESULT_TRUNCATED", message: `Cut to fit the reply. ${note}` }],
    meta: { ...whole.meta, truncated: true, counts: counted(whole.meta.counts) },
  };
}

/** The contract has a fixed list of codes; ours that it lacks map to the nearest. */
const CONTRACT_CODES: Partial<Record<NavigatorError["code"], string>> = {
  SECRET_PATH: "UNSUPPORTED_FILE",
  FILE_UNREADABLE: "UNSUPPORTED_FILE",
  ROOT_NOT_FOUND: "FILE_NOT_FOUND",
};

interface CodeTool<Name, P extends Parameters, Data> extends Pick<
  Operation<P>,
  "description" | "parameters" | "command"
> {
  readonly name: Name;
  readonly tool: string;
  readonly covers: "all" | "one";
  readonly answer: (input: Input<P>, context: CallContext) => Promise<CodeAnswer<Data>>;
  readonly budget: Budget<CodeEnvelope<NoInfer<Data>>>;
}

export function defineCodeTool<const Name extends string, P extends Parameters, Data extends object>({
  tool,
  answer,
  budget,
  covers,
  ...declaration
}: CodeTool<Name, P, Data>) {
  return defineOperation<Name, P, CodeEnvelope<Data>>({
    ...declaration,
    tool: { name: tool, toolsets: ["code"] },
    run: async (input, context) => envelope(tool, await answer(input, context), input),
    roots: { covers },
    budget: { ...budget, mark: markEnvelope },
    failure: ({ code, message }) => ({
      ...envelope(tool, { summary: "The call failed.", data: null }),
      status: "error",
      errors: [{ code: CONTRACT_CODES[code] ?? code, message }],
    }),
  });
}

export const codeLimit = integer({ help: "Most items.", min: 1, max: 200, default: 50, sizesReply: true });

export const codeLanguage = choice(LANGUAGE_IDS, { help: "Only this language." });

export const codeFramework = text({ help: "Only this framework's language, such as spring." });
