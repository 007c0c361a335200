import { NavigatorError } from "../errors.js";
import type { RawArguments } from "../operations/call.js";
import type { Operation } from "../operations/operation.js";
import { MAX_PASTED_BYTES } from "../operations/parameters.js";

async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    // A pipe may never end, so the rest is not read.
    if ((size += chunk.length) > MAX_PASTED_BYTES)
      throw new NavigatorError(
        "INVALID_INPUT",
        "Standard input is over 256 KiB. Pass the part around the error, as with tail.",
      );
  }
  const text = (await import("../workspace/decode.js")).decodeText(Buffer.concat(chunks));
  if (text?.trim()) return text;
  const cause = text === undefined ? "is not text" : "is empty";
  throw new NavigatorError("INVALID_INPUT", `Standard input ${cause}. Pipe in an issue, a trace or a log.`);
}

/** The arguments, with the text of standard input where a dash stands for it. */
export async function withStandardInput({ parameters }: Operation, args: RawArguments): Promise<RawArguments> {
  const name = Object.keys(parameters).find((each) => parameters[each]!.isPasted && args[each] === "-");
  return name === undefined ? args : { ...args, [name]: await readStandardInput() };
}
