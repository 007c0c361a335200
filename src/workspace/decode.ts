import { isUtf8 } from "node:buffer";
import { detect } from "chardet";

const HEAD_BYTES = 8_000;
const SAMPLE_BYTES = 2_000;
/** Besides one stray NUL, text holds no larger share of control characters. Compressed data holds a tenth. */
const MAX_CONTROL_SHARE = 0.02;

/** The lines that are not ASCII, repeated to a fixed size. chardet counts letters, which the code's English would swamp. */
function sampleOf(bytes: Buffer): Buffer {
  const lines = bytes.toString("latin1").match(/^.*[\x80-\xff].*\n?/gm) ?? [];
  return Buffer.alloc(SAMPLE_BYTES, lines.slice(0, SAMPLE_BYTES).join(""), "latin1");
}

/** Undefined for an encoding that `TextDecoder` does not know, which is what chardet names for much binary data. */
function decodeCharacters(bytes: Buffer): string | undefined {
  if (isUtf8(bytes)) return bytes.toString();
  try {
    // Without `stream`, Node 20 reads Windows-1252 as Latin-1.
    return new TextDecoder(detect(sampleOf(bytes)) ?? undefined).decode(bytes, { stream: true });
  } catch {
    return undefined;
  }
}

/** UTF-16 is full of NULs, and only its byte-order mark tells it from data. */
export function isBinary(bytes: Buffer): boolean {
  const head = bytes.toString("latin1", 0, HEAD_BYTES);
  if (!head.includes("\0") || /^(?:\xff\xfe|\xfe\xff)/.test(head)) return false;
  return head.replace(/[\t-\r -\xff]+/g, "").length > 1 + head.length * MAX_CONTROL_SHARE;
}

/** The text of a file, with no byte-order mark and `\n` line ends, or undefined for a binary one. */
export function decodeText(bytes: Buffer): string | undefined {
  const text = isBinary(bytes) ? undefined : decodeCharacters(bytes)?.replace(/^\ufeff/, "");
  if (text === undefined) return undefined;
  return text.includes("\r") ? text.replace(text.includes("\n") ? /\r+\n/g : /\r/g, "\n") : text;
}

/** Whether `decodeText` would change nothing, so that the bytes can be indexed as they are. */
export function isCleanUtf8(bytes: Buffer): boolean {
  return bytes[0] !== 0xef && !bytes.includes(0x0d) && !bytes.includes(0) && isUtf8(bytes);
}
