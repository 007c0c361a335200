// Standard output. Setting up `process.stdout` loads Node's streams and sockets, which a short call to a pipe does without.
import { fstatSync, writeSync } from "node:fs";
import { NavigatorError, systemCodeOf } from "../errors.js";

const STDOUT = 1;

/** On Windows, `fstat` may fail for a console. */
const mayBeTerminal = (): boolean => process.platform === "win32" || fstatSync(STDOUT).isCharacterDevice();

export const isTerminal = (): boolean => mayBeTerminal() && process.stdout.isTTY;

function writeToStream(bytes: Uint8Array): Promise<void> {
  // The callback is told of a failure too.
  process.stdout.on("error", () => undefined);
  return new Promise((resolve, reject) => process.stdout.write(bytes, (error) => (error ? reject(error) : resolve())));
}

/** Returns what is left when a pipe that does not block is full. */
function writeWhatFits(bytes: Uint8Array): Uint8Array {
  try {
    while (bytes.length > 0) bytes = bytes.subarray(writeSync(STDOUT, bytes));
  } catch (error) {
    if (systemCodeOf(error) !== "EAGAIN") throw error;
  }
  return bytes;
}

/** Resolves when all is written, or when a reader such as `head` has stopped reading. */
export async function print(text: string): Promise<void> {
  try {
    const rest = mayBeTerminal() ? Buffer.from(text) : writeWhatFits(Buffer.from(text));
    if (rest.length > 0) await writeToStream(rest);
  } catch (error) {
    const code = systemCodeOf(error);
    if (code === "EPIPE") return;
    throw new NavigatorError("TOOL_EXECUTION_FAILED", `Cannot write the answer (${code}). Send it somewhere else.`);
  }
}
