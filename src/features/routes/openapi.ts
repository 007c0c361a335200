// The operations that an OpenAPI or Swagger file declares.
import { unescape } from "node:querystring";
import { isMap, isNode, isScalar, isSeq, parseDocument, type Document } from "yaml";
import { memoised } from "../../memoise.js";
import { positionsIn } from "../../syntax/positions.js";
import { folderOf, joinPath } from "../../workspace/paths.js";

const METHOD = /^(?:get|put|post|delete|options|head|patch|trace)$/;

export interface ApiOperation {
  readonly method: string;
  /** With the path of the first server's URL before it. */
  readonly path: string;
  readonly operationId: string | undefined;
  readonly file: string;
  readonly line: number;
}

export interface Api {
  readonly operations: readonly ApiOperation[];
  /** It parsed, and each `$ref` on the way to an operation led somewhere. */
  readonly isWhole: boolean;
}

/** A node of the YAML tree of `file`. */
interface Part {
  readonly node: unknown;
  readonly file: string;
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

/** JSON is YAML too. */
function tryParse(text: string): Document | undefined {
  try {
    return parseDocument(text, { uniqueKeys: false });
  } catch (error) {
    // Nesting deep enough to overflow the parser's stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

const keysOfPointer = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((key) => unescape(key).replaceAll("~1", "/").replaceAll("~0", "~"));

/** `read` gives the text of the specification at `home`, and of each file that it refers to. */
export function readApi(home: string, read: (file: string) => string): Api {
  let isWhole = true;
  const documentAt = memoised((file) => {
    const text = read(file);
    const document = tryParse(text);
    isWhole &&= document?.errors.length === 0;
    return { root: document?.contents, positionOf: positionsIn(text) };
  });
  const { root } = documentAt(home);
  if (!valueAt(root, "openapi") && !valueAt(root, "swagger")) return { operations: [], isWhole };

  function follow({ node, file }: Part, seen: readonly unknown[] = []): Part {
    const [target, pointer = ""] = textOf(valueAt(node, "$ref"))?.split("#") ?? [];
    if (target === undefined) return { node, file };
    const other = target === "" ? file : joinPath(folderOf(file), target);
    const found = seen.includes(node) ? undefined : keysOfPointer(pointer).reduce(valueAt, documentAt(other).root);
    isWhole &&= isMap(found);
    return follow({ node: found, file: other }, [...seen, node]);
  }

  const base = basePathOf(root);
  const paths = follow({ node: valueAt(root, "paths"), file: home });
  const operations = entriesOf(paths.node).flatMap(({ key: path, value }) => {
    const { node, file } = follow({ node: value, file: paths.file });
    return entriesOf(node)
      .filter(({ key }) => path.startsWith("/") && METHOD.test(key))
      .map(({ key, offset, value }) => ({
        method: key.toUpperCase(),
        path: base + path,
        operationId: textOf(valueAt(follow({ node: value, file }).node, "operationId")),
        file,
        line: documentAt(file).positionOf(offset).line,
      }));
  });
  return { operations, isWhole };
}
