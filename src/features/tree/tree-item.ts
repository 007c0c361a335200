import { compareText } from "../../text/order.js";

export interface TreeItem {
  readonly path: string;
  readonly name: string;
  readonly type: "file" | "directory";
  /** 1 for an entry of the folder that was asked for. */
  readonly depth: number;
  readonly extension?: string;
  /** The number of files below a folder that pass the filters, at any depth. */
  readonly fileCount?: number;
  readonly stats?: { readonly sizeBytes: number; readonly modifiedAt: string | null; readonly isSymlink: boolean };
}

/** Keeps each folder's entries right after it. */
const inTreeOrder = (a: TreeItem, b: TreeItem): number =>
  compareText(a.path.replaceAll("/", "\0"), b.path.replaceAll("/", "\0"));

/** The `count` shallowest items, so that a cut tree still shows the whole top level. */
export const shallowest = (items: readonly TreeItem[], count: number): TreeItem[] =>
  items
    .toSorted((a, b) => a.depth - b.depth)
    .slice(0, count)
    .sort(inTreeOrder);
