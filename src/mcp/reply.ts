import type { CallToolResult } from "@modelcontextprotocol/server";
import type { NavigatorError } from "../errors.js";
import { cutToFit, REPLY_LIMIT_BYTES } from "../features/budget.js";
import { compactForm, failureForm, type Answer, type RawArguments } from "../operations/call.js";
import type { Operation } from "../operations/operation.js";
import { showControlsInLines, toSafeJson } from "../text/controls.js";
import { sliceWhole } from "../text/lines.js";

interface Reply {
  readonly body: object;
  readonly text: string;
}

async function toReply(operation: Operation, body: object): Promise<Reply> {
  return { body, text: operation.toText ? showControlsInLines(await operation.toText(body)) : toSafeJson(body) };
}

function fits({ tool }: Operation, { body, text }: Reply): boolean {
  const forms = tool?.structured ? [text, JSON.stringify(body)] : [text];
  return forms.every((form) => Buffer.byteLength(form) <= REPLY_LIMIT_BYTES);
}

function toResult({ tool }: Operation, { body, text }: Reply): CallToolResult {
  return { content: [{ type: "text", text }], ...(tool?.structured && { structuredContent: { ...body } }) };
}

export async function answerReply(answer: Answer, args: RawArguments): Promise<CallToolResult> {
  const { operation } = answer;
  const isSizedByCaller = Object.entries(operation.parameters).some(
    ([name, { options }]) => options.sizesReply && (args[name] ?? null) !== null,
  );
  const replyWith = (result: object): Promise<Reply> => toReply(operation, compactForm({ ...answer, result }));
  const whole = await replyWith(answer.result);
  if (isSizedByCaller || !operation.budget || fits(operation, whole)) return toResult(operation, whole);
  const cut = await cutToFit(answer.result, operation.budget, async (result) =>
    fits(operation, await replyWith(result)),
  );
  return toResult(operation, await replyWith(cut));
}

/** `operation` is undefined where the arguments did not say which one to run. */
export async function failureReply(
  operation: Operation | undefined,
  error: NavigatorError,
  args: RawArguments,
): Promise<CallToolResult> {
  const text = showControlsInLines(sliceWhole(`${error.code}: ${error.message}`, 2_000));
  if (!operation) return { content: [{ type: "text", text }], isError: true };
  const body = failureForm(operation, error, args);
  return { ...toResult(operation, operation.failure ? await toReply(operation, body) : { body, text }), isError: true };
}
