import { FILE_KINDS } from "../workspace/file-set.js";
import { readContent, type Content } from "../workspace/content.js";
import type { ListedFile, SkipReason } from "../workspace/listing.js";
import type { Workspace } from "../workspace/workspace.js";
import { FileIndexer } from "./file-indexer.js";
import { fileKindOf, traitsOf } from "./file-roles.js";
import { COLUMN, CONTENT_SKIPS, FILE_COLUMNS, packSections } from "./segment-format.js";
import { isMinified, skipByName } from "./skips.js";

const HEAD_LENGTH = 1_000;

/** One for each thread, since its memory is never given back. */
const indexer = new FileIndexer();

function readIntoRow(workspace: Workspace, file: ListedFile, row: Float64Array): Content | SkipReason {
  const { content, isSettled } = readContent(workspace, file);
  row[COLUMN.isSettled] = Number(isSettled);
  return typeof content !== "string" && isMinified(file.path, content.latin1) ? "minified" : content;
}

function addFile(workspace: Workspace, file: ListedFile, number: number, row: Float64Array): void {
  row[COLUMN.size] = file.size;
  row[COLUMN.mtimeMs] = file.mtimeMs;
  row[COLUMN.ctimeMs] = file.ctimeMs;
  row[COLUMN.ino] = file.ino;
  row[COLUMN.isSettled] = 1;
  const content = skipByName(file) ?? readIntoRow(workspace, file, row);
  row[COLUMN.skip] = typeof content === "string" ? CONTENT_SKIPS.indexOf(content) : -1;
  if (typeof content === "string") return;
  row[COLUMN.isVerbatim] = Number(content.isVerbatim);
  row[COLUMN.isSecretFree] = Number(content.isSecretFree);
  row[COLUMN.kind] = FILE_KINDS.indexOf(fileKindOf(file.path, () => content.latin1));
  row[COLUMN.traits] = traitsOf(file.path, content.latin1.slice(0, HEAD_LENGTH));
  indexer.add(number, file.path, content, row);
}

/** Reads and indexes some listed files. */
export function buildSegment(workspace: Workspace, files: readonly ListedFile[]): ArrayBuffer {
  const width = FILE_COLUMNS.length;
  const rows = new Float64Array(files.length * width);
  indexer.start();
  files.forEach((file, number) => addFile(workspace, file, number, rows.subarray(number * width)));
  return packSections({
    paths: Buffer.from(files.map(({ path }) => path).join("\0")),
    files: rows,
    ...indexer.finish(),
  });
}
