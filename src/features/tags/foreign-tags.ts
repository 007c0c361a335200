// The symbols that `CTAGS_FILE` adds, for languages that have no grammar here.
import { readFileSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { messageOf, systemCodeOf } from "../../errors.js";
import type { Snapshot } from "../../index/snapshot.js";
import { languageIdOf } from "../../languages/catalog.js";
import type { SymbolKind } from "../../syntax/symbol.js";
import { decodeText } from "../../workspace/decode.js";
import { MAX_READ_FILE_BYTES } from "../../workspace/limits.js";
import { sameStamp, type FileStamp } from "../../workspace/listing.js";
import { pathWithin } from "../../workspace/paths.js";
import { withRegularFile } from "../../workspace/workspace.js";
import type { TagSettings } from "./tag-settings.js";
import { parseTag, type Tag } from "./tags-file.js";

const HOUR_MS = 3_600_000;

/** ctags' letters mean different things in different languages; these are the usual readings. */
const KINDS: Readonly<Record<string, SymbolKind>> = {
  f: "function",
  c: "class",
  m: "method",
  v: "variable",
  func: "function",
  subroutine: "function",
  procedure: "function",
  struct: "class",
  field: "property",
  namespace: "module",
  package: "module",
  const: "constant",
};

export const kindOf = ({ kind = "symbol" }: Tag): string => (Object.hasOwn(KINDS, kind) ? KINDS[kind]! : kind);

interface TagsFile {
  readonly path: string;
  readonly stamp: FileStamp;
  readonly tags: readonly Tag[];
  readonly isTagsFormat: boolean;
}

let lastRead: TagsFile | undefined;

function readTagsFile(path: string): TagsFile {
  return withRegularFile(path, (descriptor, stamp) => {
    if (lastRead?.path === path && sameStamp(lastRead.stamp, stamp)) return lastRead;
    if (stamp.size > MAX_READ_FILE_BYTES) throw new Error("it is over 128 MiB");
    const text = decodeText(readFileSync(descriptor)) ?? "";
    const all = text.split("\n").flatMap((row) => parseTag(row) ?? []);
    const isTagsFormat = all.length > 0 || stamp.size === 0 || text.startsWith("!_TAG_");
    // A slice would keep the whole file's text alive.
    const tags = structuredClone(all.filter(({ file }) => !languageIdOf(file)));
    return (lastRead = { path, stamp, tags, isTagsFormat });
  });
}

export interface ForeignTags {
  readonly tags: readonly Tag[];
  /** A tag's file as the index knows it; undefined for one that is secret, ignored, gone or outside the root. */
  pathOf(tag: Tag): string | undefined;
  readonly warning?: string;
}

const NONE: ForeignTags = { tags: [], pathOf: () => undefined };

export function readForeignTags(files: Snapshot, { tagsFile, staleHours }: TagSettings): ForeignTags {
  if (tagsFile === undefined) return NONE;
  const { root } = files.workspace;
  let read: TagsFile;
  try {
    read = readTagsFile(realpathSync.native(resolve(root, tagsFile)));
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return NONE;
    return { ...NONE, warning: `CTAGS_FILE was not read: ${messageOf(error)}. Point it at a tags file, or unset it.` };
  }
  if (!read.isTagsFormat) return { ...NONE, warning: "CTAGS_FILE holds no tags. Write it with ctags -R, or unset it." };
  const hours = (Date.now() - read.stamp.mtimeMs) / HOUR_MS;
  const indexed = (absolute: string): string | undefined => files.file(pathWithin(root, absolute) ?? "")?.path;
  return {
    tags: read.tags,
    pathOf: ({ file }) =>
      indexed(resolve(dirname(read.path), file)) ??
      indexed(isAbsolute(file) ? realPathOrSame(file) : resolve(root, file)),
    warning:
      read.tags.length > 0 && hours > staleHours
        ? `CTAGS_FILE is ${Math.floor(hours)} hours old, so it may lack new symbols of the languages that only it covers. Run ctags again.`
        : undefined,
  };
}

/** ctags may have been given the root by way of a symlink. */
function realPathOrSame(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}
