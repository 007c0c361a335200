// Reads listed files as bytes, for the index. `Workspace.readText` gives the same text, more slowly.
import { isAscii } from "node:buffer";
import { readSync } from "node:fs";
import { PROGRAM } from "../text/file-types.js";
import { maskSecrets } from "../text/secrets/mask.js";
import type { Span } from "../text/spans.js";
import type { IndexedFile } from "./file-set.js";
import { decodeText, isBinary, isCleanUtf8 } from "./decode.js";
import { isSettledAt, sameStamp, type ListedFile } from "./listing.js";
import { withRegularFile, type Workspace } from "./workspace.js";

export interface Content {
  /** UTF-8, composed, with `\n` line ends and secrets masked. Valid until the next read. */
  readonly bytes: Buffer;
  /** The same bytes, one character each. */
  readonly latin1: string;
  /** Whether these are the bytes on disk, so that a part can be read back by its offsets. */
  readonly isVerbatim: boolean;
  /** Whether masking changed nothing, so that the text can be read again without it. */
  readonly isSecretFree: boolean;
}

export interface Reading {
  readonly content: Content | "binary" | "unreadable";
  /** Whether a later change is certain to alter the file's stamp. */
  readonly isSettled: boolean;
}

let scratch = Buffer.allocUnsafeSlow(64 * 1024);

function readInto(descriptor: number, start: number, length: number): Buffer {
  if (scratch.length < length) scratch = Buffer.allocUnsafeSlow(Math.max(length, scratch.length * 2));
  let size = 0;
  for (let read = 1; read > 0 && size < length; size += read)
    read = readSync(descriptor, scratch, size, length - size, start + size);
  return scratch.subarray(0, size);
}

function fromText(text: string, isSecretFree = false): Content {
  const bytes = Buffer.from(text.normalize());
  return { bytes, latin1: bytes.toString("latin1"), isVerbatim: false, isSecretFree };
}

function fromBytes(bytes: Buffer, path: string): Reading["content"] {
  const isClean = isCleanUtf8(bytes);
  const isPlain = isClean && isAscii(bytes);
  const text = isPlain ? bytes.toString("latin1") : decodeText(bytes);
  if (text === undefined) return "binary";
  const masked = maskSecrets(text, path);
  const isSecretFree = masked === text;
  const isVerbatim = isClean && isSecretFree && (isPlain || text.normalize() === text);
  if (!isVerbatim) return fromText(masked, isSecretFree);
  return { bytes, latin1: isPlain ? text : bytes.toString("latin1"), isVerbatim, isSecretFree };
}

/** Undefined when the file is no longer the one that was listed. */
function withUnchanged<Result>(
  workspace: Workspace,
  file: ListedFile,
  use: (descriptor: number) => Result,
): Result | undefined {
  try {
    return withRegularFile(`${workspace.root}/${file.path}`, (descriptor, stats) =>
      sameStamp(stats, file) ? use(descriptor) : undefined,
    );
  } catch {
    return undefined;
  }
}

export function readContent(workspace: Workspace, file: ListedFile): Reading {
  const isSettled = isSettledAt(file, Date.now());
  const bytes = withUnchanged(workspace, file, (descriptor) => readInto(descriptor, 0, file.size));
  if (bytes) return { content: fromBytes(bytes, file.path), isSettled };
  const text = workspace.tryReadText(file.path);
  return { content: text === undefined ? "unreadable" : fromText(text), isSettled: false };
}

/**
 * Reads spans of bytes with no search for secrets, which suits only a settled file whose content was verbatim.
 * Undefined if the file has changed since.
 */
export function withUnmaskedText<Result>(
  workspace: Workspace,
  file: ListedFile,
  use: (read: (span: Span) => string) => Result,
): Result | undefined {
  return withUnchanged(workspace, file, (descriptor) =>
    use(({ start, end }) => {
      const bytes = readInto(descriptor, start, end - start);
      return bytes.toString(isAscii(bytes) ? "latin1" : "utf8");
    }),
  );
}

export const readUnmasked = (workspace: Workspace, file: ListedFile, start: number, end: number): string | undefined =>
  withUnmaskedText(workspace, file, (read) => read({ start, end }));

/** As `Workspace.tryReadText`, but it does not search again where the index found no secret. Empty for a file that has gone. */
export function readIndexed(workspace: Workspace, file: IndexedFile): string {
  const known = file.isVerbatim
    ? readUnmasked(workspace, file, 0, file.size)
    : file.isSecretFree
      ? withUnchanged(workspace, file, (descriptor) => decodeText(readInto(descriptor, 0, file.size)))
      : undefined;
  return known ?? workspace.tryReadText(file.path) ?? "";
}

const SEARCH_STEP_BYTES = 256 * 1024;

/** False only if the file's text cannot hold `word`. It decodes nothing, so it suits a file that cannot be indexed. */
export function mayHoldWord(workspace: Workspace, file: ListedFile, word: string): boolean {
  if (!isAscii(Buffer.from(word))) return true;
  // Without its last NUL, the second fits UTF-16 in either byte order.
  const spellings = [Buffer.from(word), Buffer.from(word, "utf16le").subarray(0, -1)];
  const search = (descriptor: number): boolean => {
    for (let start = 0; start < file.size; start += SEARCH_STEP_BYTES) {
      const bytes = readInto(descriptor, start, SEARCH_STEP_BYTES + 2 * word.length);
      if (start === 0 && !PROGRAM.test(file.path) && isBinary(bytes)) return false;
      if (spellings.some((spelling) => bytes.includes(spelling))) return true;
    }
    return false;
  };
  return withUnchanged(workspace, file, search) ?? true;
}
