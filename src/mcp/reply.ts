import type { CallToolResult } from "@modelcontextprotocol/server";
import type { NavigatorError } from "../errors.js";
import { compactForm, failureForm, type Answer, type RawArguments } from "../operations/call.js";
import type { Operation } from "../operations/operation.js";
import { showControlsInLines, toSafeJson } from "../text/controls.js";
import { sliceWhole } from "../text/lines.js";

/** Hosts cut longer replies at a place of their own choosing, and do not say so. */
const REPLY_LIMIT_BYTES = 10_000;
/** More items than this cannot fit, however short they are. */
const MOST_ITEMS = 2_048;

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

/** The longest reply that fits. */
async function shortened(answer: Answer, whole: Reply): Promise<Reply> {
  const { operation, result } = answer;
  if (!operation.shorten) return whole;
  const withCount = (count: number): Promise<Reply> =>
    toReply(operation, compactForm({ ...answer, result: operation.shorten?.(result, count) ?? result }));
  let [fitting, tooMany] = [0, MOST_ITEMS];
  while (tooMany - fitting > 1) {
    const count = (fitting + tooMany) >> 1;
    if (fits(operation, await withCount(count))) fitting = count;
    else tooMany = count;
  }
  return withCount(fitting);
}

function toResult({ tool }: Operation, { body, text }: Reply): CallToolResult {
  return { content: [{ type: "text", text }], ...(tool?.structured && { structuredContent: { ...body } }) };
}

export async function answerReply(answer: Answer, args: RawArguments): Promise<CallToolResult> {
  const { operation } = answer;
  const isSizedByCaller = Object.entries(operation.parameters).some(
    ([name, { options }]) => options.sizesReply && (args[name] ?? null) !== null,
  );
  const whole = await toReply(operation, compactForm(answer));
  return toResult(operation, isSizedByCaller || fits(operation, whole) ? whole : await shortened(answer, whole));
}

export async function failureReply(
  operation: Operation,
  error: NavigatorError,
  args: RawArguments,
): Promise<CallToolResult> {
  const body = failureForm(operation, error, args);
  const plain = { body, text: showControlsInLines(sliceWhole(`${error.code}: ${error.message}`, 2_000)) };
  return { ...toResult(operation, operation.failure ? await toReply(operation, body) : plain), isError: true };
}
