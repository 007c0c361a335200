import { gitText, runGit } from "./run.js";

/** The contents of those blobs that exist and are at most `maxBytes` long. */
export function readBlobs(root: string, ids: readonly string[], maxBytes: number): Map<string, Buffer> {
  const blobs = new Map<string, Buffer>();
  if (ids.length === 0) return blobs;
  const headers = (gitText(root, ["cat-file", "--batch-check"], { input: `${ids.join("\n")}\n` }) ?? "").split("\n");
  const wanted = headers
    .map((header) => header.split(" "))
    .filter(([, type, size]) => type === "blob" && Number(size) <= maxBytes);
  const { status, stdout } = runGit(root, ["cat-file", "--batch"], { input: wanted.map(([id]) => `${id}\n`).join("") });
  let offset = 0;
  for (const [id = "", , size] of status === 0 ? wanted : []) {
    const start = stdout.indexOf("\n", offset) + 1;
    offset = start + Number(size) + 1;
    blobs.set(id, stdout.subarray(start, offset - 1));
  }
  return blobs;
}
