import { parseFrontmatter } from "../../text/frontmatter-fields.js";
import type { ListedFile } from "../../workspace/listing.js";
import type { Workspace } from "../../workspace/workspace.js";
import { MAX_RANKED_FILE_BYTES } from "../../workspace/limits.js";
import { toHandle, type Handle } from "./handle.js";

export interface InvalidFrontmatter {
  readonly path: string;
  readonly error: string;
}

interface Scanned {
  readonly handle?: Handle;
  readonly invalid?: InvalidFrontmatter;
}

/** A listed file is the same object until it changes. */
const scanned = new WeakMap<ListedFile, Scanned>();

export const isMarkdown = (path: string): boolean => /\.(?:md|mdx|mdc|markdown)$/i.test(path);

function scan(workspace: Workspace, { path, size }: ListedFile): Scanned {
  const text = size <= MAX_RANKED_FILE_BYTES ? workspace.tryReadText(path) : undefined;
  const frontmatter = parseFrontmatter(text ?? "");
  if (frontmatter?.problem) return { invalid: { path, error: frontmatter.problem } };
  return { handle: toHandle(path, frontmatter?.data ?? {}) };
}

/** The handles of the first `maxFiles` Markdown files among `files`. */
export function scanHandles(workspace: Workspace, files: readonly ListedFile[], maxFiles = Infinity) {
  const documents = files.filter(({ path }) => isMarkdown(path));
  const results = documents.slice(0, maxFiles).map((file) => {
    const result = scanned.get(file) ?? scan(workspace, file);
    scanned.set(file, result);
    return result;
  });
  return {
    handles: results.flatMap(({ handle }) => handle ?? []),
    invalid: results.flatMap(({ invalid }) => invalid ?? []),
    scannedCount: results.length,
    unscannedCount: documents.length - results.length,
  };
}
