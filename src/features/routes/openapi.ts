// The operations that an OpenAPI or Swagger file declares.
import { isMap, isNode, isScalar, isSeq, parseDocument } from "yaml";
import { positionsIn } from "../../syntax/positions.js";

const METHOD = /^(?:get|put|post|delete|options|head|patch|trace)$/;

export interface ApiOperation {
  readonly method: string;
  /** With the path of the first server's URL before it. */
  readonly path: string;
  readonly operationId: string | undefined;
  readonly line: number;
}

const valueAt = (node: unknown, key: string): unknown => (isMap(node) ? node.get(key, true) : undefined);
const textOf = (node: unknown): string | undefined =>
  isScalar(node) && typeof node.value === "string" ? node.value : undefined;

const entriesOf = (node: unknown) =>
  (isMap(node) ? node.items : []).map(({ key, value }) => ({
    key: textOf(key) ?? "",
    offset: (isNode(key) ? key.range?.[0] : undefined) ?? 0,
    value,
  }));

function basePathOf(root: unknown): string {
  const servers = valueAt(root, "servers");
  const url = textOf(valueAt(root, "basePath")) ?? textOf(valueAt(isSeq(servers) && servers.items[0], "url")) ?? "";
  return url.replace(/^(?:[^/]*\/\/)?[^/]*/, "").replace(/\/$/, "");
}

/** JSON is YAML too. A path item that is a `$ref` is not followed. */
export function operationsOfApi(text: string): ApiOperation[] {
  let root: unknown;
  try {
    root = parseDocument(text, { uniqueKeys: false }).contents;
  } catch (error) {
    // Nesting deep enough to overflow the parser's stack.
    if (!(error instanceof RangeError)) throw error;
  }
  if (!valueAt(root, "openapi") && !valueAt(root, "swagger")) return [];
  const base = basePathOf(root);
  const positionOf = positionsIn(text);
  return entriesOf(valueAt(root, "paths")).flatMap(({ key: path, value: item }) =>
    entriesOf(item)
      .filter(({ key }) => path.startsWith("/") && METHOD.test(key))
      .map(({ key, offset, value }) => ({
        method: key.toUpperCase(),
        path: base + path,
        operationId: textOf(valueAt(value, "operationId")),
        line: positionOf(offset).line,
      })),
  );
}
