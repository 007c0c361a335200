// The routes of a service that is generated from its OpenAPI file, and so declares none in its own code.
import { present } from "../../collections.js";
import { contractKindOf, Trait } from "../../index/file-roles.js";
import type { SegmentFile } from "../../index/segment.js";
import type { Snapshot } from "../../index/snapshot.js";
import { ANY } from "../../languages/routes.js";
import { fileScan } from "../../resolve/scans.js";
import { isCallableKind } from "../../syntax/symbol.js";
import { firstFew, plural } from "../../text/lines.js";
import { findDefinitions } from "../definitions/definitions.js";
import { exactName } from "../definitions/name-query.js";
import type { Endpoint, EndpointList } from "./list.js";
import type { Api, ApiOperation } from "./openapi.js";

export const OPENAPI = "openapi";

/** The size of all specifications together. The parser takes about a second for each MiB. */
const MAX_MIB = 4;
const MAX_HANDLERS_SOUGHT = 200;
const HANDLER_FILE = /controller|handler|resource|delegate|endpoint|views?\b|routes?\b/i;

/** A reference to another file may stand for any number of operations. */
const operationCountOf = fileScan((text) =>
  /\$ref["']? *: *["']?[\w.]/.test(text)
    ? Infinity
    : (text.match(/\b(?:get|put|post|delete|patch)["']? *:/g)?.length ?? 0),
);
const declaresVersion = fileScan((text) =>
  /^(?:\{?[ \t]{0,4}"|["']?)(?:openapi|swagger)["']? *: *["']?[23]\./m.test(text),
);

/** A specification is known by its name, or by the key that gives its format's version. */
function specificationsIn(files: Snapshot): SegmentFile[] {
  const keyed = new Set(["openapi", "swagger"].flatMap((key) => files.filesWithIdentifier(key)));
  const isKeyed = (file: SegmentFile): boolean =>
    keyed.has(file) && /\.(?:ya?ml|json)$/.test(file.path) && declaresVersion(files, file.path);
  return files.files.filter(
    (file) =>
      file.kind !== "test" &&
      !(file.traits & Trait.Foreign) &&
      (contractKindOf(file.path) === OPENAPI || isKeyed(file)),
  );
}

/** The APIs that stand in one file, and so stay the same for as long as it does. */
const parsed = new WeakMap<SegmentFile, Api>();

async function apiOf(files: Snapshot, home: SegmentFile): Promise<Api> {
  let isAlone = true;
  const read = (path: string): string => {
    const file = files.file(path);
    isAlone &&= file === home;
    return file ? files.textOf(file) : "";
  };
  const api = parsed.get(home) ?? (await import("./openapi.js")).readApi(home.path, read);
  if (isAlone) parsed.set(home, api);
  return api;
}

/** Generators name a handler after its `operationId`. Of several such functions, only a controller's will do. */
async function withHandler(files: Snapshot, endpoint: Endpoint, signal: AbortSignal): Promise<Endpoint> {
  const { found } = await findDefinitions(files, {
    name: exactName(endpoint.handler.name),
    limit: 20,
    signal,
    acceptsFile: ({ path }) => files.file(path)?.kind === "source",
    acceptsKind: isCallableKind,
  });
  const [only, another] = found.length > 1 ? found.filter(({ file }) => HANDLER_FILE.test(file.path)) : found;
  if (!only || another) return endpoint;
  const { file, symbol } = only;
  return {
    ...endpoint,
    language: file.language,
    handler: { name: symbol.qualifiedName, file: file.path, line: symbol.line },
  };
}

const shapeOf = (path: string): string => path.replace(/\{[^}]*\}|<[^>]*>|:\w+/g, "*").replace(/\/$/, "");

/** A route of the code, with `*` for each parameter. */
interface Declared {
  readonly method: string;
  readonly shape: string;
}

/** Either side may lack a prefix that the other has. */
function isDeclared(operation: ApiOperation, declared: readonly Declared[]): boolean {
  const wanted = shapeOf(operation.path);
  const isSamePath = (shape: string): boolean => /\w/.test(shape) && (wanted.endsWith(shape) || shape.endsWith(wanted));
  return declared.some(({ method, shape }) => (method === operation.method || method === ANY) && isSamePath(shape));
}

/** The operations that the code lacks, and the specifications that could not be read whole. */
async function undeclaredOperations(files: Snapshot, declared: readonly Declared[], hasHidden: boolean) {
  const outnumbersCode = (operationCount: number): boolean => hasHidden || operationCount > 2 * declared.length;
  const byRoute = new Map<string, ApiOperation>();
  const unread: string[] = [];
  let bytesLeft = MAX_MIB * 2 ** 20;
  for (const file of specificationsIn(files)) {
    if (declared.length > 0 && !outnumbersCode(operationCountOf(files, file.path))) continue;
    const fits = file.size <= bytesLeft;
    if (fits) bytesLeft -= file.size;
    const { operations = [], isWhole = false } = fits ? await apiOf(files, file) : {};
    if (!isWhole) unread.push(file.path);
    if (!outnumbersCode(operations.length)) continue;
    for (const operation of operations) {
      // One specification is often kept both as YAML and as JSON.
      const key = `${operation.method} ${operation.path} ${operation.operationId ?? ""}`;
      if (!byRoute.has(key) && !isDeclared(operation, declared)) byRoute.set(key, operation);
    }
  }
  return { operations: [...byRoute.values()], unread };
}

/**
 * A specification that only documents the code adds nothing, so its operations are listed only where the code has
 * under half as many routes or hides some, or when `isAsked`.
 */
export async function specifiedEndpoints(
  files: Snapshot,
  { endpoints: inCode, hasHidden }: EndpointList,
  isAsked: boolean,
  signal: AbortSignal,
): Promise<{ endpoints: Endpoint[]; gaps: string[] }> {
  const declared = isAsked ? [] : inCode.map(({ method, path }) => ({ method, shape: shapeOf(path) }));
  const { operations, unread } = await undeclaredOperations(files, declared, hasHidden);
  const endpoints: Endpoint[] = [];
  for (const { operationId: name = "", ...written } of operations) {
    const endpoint: Endpoint = { kind: "rest", ...written, handler: { name }, language: undefined, framework: OPENAPI };
    const isSought = name !== "" && endpoints.length < MAX_HANDLERS_SOUGHT;
    endpoints.push(isSought ? await withHandler(files, endpoint, signal) : endpoint);
  }
  const gaps = [
    unread.length > 0 &&
      `Routes may be missing from ${plural(unread.length, "API specification")} (${firstFew(unread)}): each does not parse, has a $ref that leads nowhere, or is past the ${MAX_MIB} MiB that are read. Use outline or a text search there.`,
    endpoints.length > MAX_HANDLERS_SOUGHT &&
      `Handlers were sought for the first ${MAX_HANDLERS_SOUGHT} specified routes. Look the others up by name.`,
  ];
  return { endpoints, gaps: present(gaps) };
}
