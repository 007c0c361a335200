// The procedures that `.proto` files declare, each joined to the method that implements it.
import { Trait } from "../../index/file-roles.js";
import type { SegmentFile } from "../../index/segment.js";
import type { Snapshot } from "../../index/snapshot.js";
import { symbolsOf } from "../../languages/symbols.js";
import { derived, memoised } from "../../memoise.js";
import { fileScan, readSource } from "../../resolve/scans.js";
import { positionsIn } from "../../syntax/positions.js";
import { isCallableKind, type CodeSymbol } from "../../syntax/symbol.js";
import { firstFew } from "../../text/lines.js";
import { folderOf } from "../../workspace/paths.js";
import type { Endpoint } from "./list.js";

export const GRPC = "grpc";

const COMMENT = /("(?:\\.|[^"\\\n])*")|\/\/.*|\/\*[^]*?\*\//g;
/** A declaration, or an HTTP method and path of a `google.api.http` option. */
const ITEM = /\b(package|service|rpc)\s+([\w.]+)\s*[;{(]|\b(get|post|put|patch|delete)\s*[:=]\s*"(\/[^"]*)"/g;
/** What the generators of each language append to a service's name, for the type that a server extends or registers. */
const SERVER_SUFFIXES = [
  "Server",
  "Servicer",
  "ImplBase",
  "CoroutineImplBase",
  "Base",
  "Service",
  "Handler",
  "AsyncProvider",
];

interface Procedure {
  readonly service: string;
  readonly name: string;
  /** The gRPC path first, then those that `google.api.http` gives it. */
  readonly routes: Pick<Endpoint, "kind" | "method" | "path" | "line">[];
}

/** `{name=shelves/*}` binds a field to several segments, and serves `shelves/{name}`. */
const spelledOut = (template: string): string =>
  template.replace(/\{([\w.]+)=([^}]*)\}/g, (_, field: string, segments: string) =>
    segments.replace(/\*\*?/g, (stars) => (stars === "*" ? `{${field}}` : `{${field}...}`)),
  );

function proceduresIn(text: string): Procedure[] {
  const code = text.replace(COMMENT, (whole, literal?: string) => literal ?? whole.replace(/[^\n]/g, " "));
  const positionOf = positionsIn(text);
  const procedures: Procedure[] = [];
  let [prefix, service] = ["", ""];
  for (const { 1: keyword, 2: name = "", 3: method, 4: path = "", index } of code.matchAll(ITEM)) {
    const { line } = positionOf(index);
    if (method)
      procedures.at(-1)?.routes.push({ kind: "rest", method: method.toUpperCase(), path: spelledOut(path), line });
    else if (keyword === "package") prefix = `${name}.`;
    else if (keyword === "service") service = name;
    else
      procedures.push({
        service,
        name,
        routes: [{ kind: "rpc", method: "RPC", path: `/${prefix}${service}/${name}`, line }],
      });
  }
  return procedures;
}

/** The files that serve a service. */
function serversOf(files: Snapshot, service: string): SegmentFile[] {
  const names = SERVER_SUFFIXES.flatMap((suffix) =>
    ["", "Unimplemented", "Register"].map((prefix) => prefix + service + suffix),
  );
  const marked = [...names, `add_${service}Servicer_to_server`].flatMap((name) => files.filesWithIdentifier(name));
  const loads = new RegExp(
    String.raw`\baddService\b|GrpcMethod\(|\b${service}::\w*Service\b|\bimpl.* (?:\w+::)*${service} for\b`,
  );
  const loading = files
    .filesWithIdentifier(service)
    .filter((file) => isHandWritten(file) && loads.test(files.textOf(file)));
  return [...loading, ...marked.filter(isHandWritten)];
}

const isHandWritten = ({ kind, traits, path }: SegmentFile): boolean =>
  kind === "source" && !(traits & Trait.Foreign) && !/\.proto$|[._]pb\d?(?:_grpc)?\./.test(path);

interface Implementation {
  readonly file: SegmentFile;
  readonly symbol: CodeSymbol;
}

/** Each generator spells a procedure's name in its language's way. A Go server's methods may be in any file of its package. */
async function implementationOf(
  files: Snapshot,
  { service, name }: Procedure,
  servers: readonly SegmentFile[],
  symbolsIn: (path: string) => Promise<readonly CodeSymbol[]>,
): Promise<Implementation | undefined> {
  const snakeCase = name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();
  const spellings = [name, name.charAt(0).toLowerCase() + name.slice(1), snakeCase];
  const folders = new Set(servers.map(({ path }) => folderOf(path)));
  const naming = new Set(spellings.flatMap((spelling) => files.filesWithIdentifier(spelling)));
  const beside = [...naming].filter((file) => folders.has(folderOf(file.path)) && isHandWritten(file));
  const isOfService = ({ symbol }: Implementation): boolean =>
    symbol.qualifiedName.toLowerCase().includes(service.toLowerCase());
  const found: Implementation[] = [];
  for (const file of new Set([...servers.filter((each) => naming.has(each)), ...beside])) {
    for (const symbol of await symbolsIn(file.path))
      if (spellings.includes(symbol.name) && isCallableKind(symbol.kind) && !/Client\W/.test(symbol.qualifiedName))
        found.push({ file, symbol });
    if (found.some(isOfService)) break;
  }
  return found.find(isOfService) ?? found[0];
}

/** How Go, Python and Java name a service that they serve. */
const SERVED =
  /\.Register(\w+)Server\(\w|\badd_(\w+)Servicer_to_server\(|(?:\bextends|:) \w+Grpc(?:Kt)?\.(\w+?)(?:Coroutine)?ImplBase\b/g;
const STANDARD_SERVICES = ["Health", "ServerReflection", "Channelz"];
const servedIn = fileScan((text) => Array.from(text.matchAll(SERVED), (match) => match.slice(1).join("")));

/** A sentence that names the services which the code serves and no `.proto` file declares, if there are any. */
function undeclaredServices(files: Snapshot, declared: readonly Endpoint[]): string[] {
  const known = new Set([...STANDARD_SERVICES, ...declared.map(({ path }) => /(\w+)\/\w+$/.exec(path)?.[1])]);
  const homes = new Map<string, string>();
  for (const { path } of files.filesWithIdentifier("grpc").filter(isHandWritten))
    // A gateway's function is `RegisterOrdersHandlerServer`.
    for (const service of servedIn(files, path))
      if (!known.has(service) && !service.endsWith("Handler")) homes.set(service, path);
  const named = Array.from(homes, ([service, path]) => `${service} (${path})`);
  return named.length > 0
    ? [`No .proto file declares the gRPC services ${firstFew(named)}. Their procedures are not listed.`]
    : [];
}

interface Procedures {
  readonly endpoints: readonly Endpoint[];
  readonly gaps: readonly string[];
}

async function search(files: Snapshot, includeTests: boolean, signal?: AbortSignal): Promise<Procedures> {
  const endpoints = new Map<string, Endpoint>();
  const serving = memoised((service) => serversOf(files, service));
  const symbolsIn = memoised(async (path) => (await symbolsOf(path, readSource(files, path))).symbols);
  for (const file of files.files) {
    if (!file.path.endsWith(".proto") || file.traits & Trait.Foreign || (file.kind === "test" && !includeTests))
      continue;
    for (const procedure of proceduresIn(files.textOf(file))) {
      const { service, name, routes } = procedure;
      // Each service of a repository may keep its own copy of one file.
      if (endpoints.has(`RPC ${routes[0]!.path}`)) continue;
      signal?.throwIfAborted();
      const found = await implementationOf(files, procedure, serving(service), symbolsIn);
      const handler = found
        ? { name: found.symbol.qualifiedName, file: found.file.path, line: found.symbol.line }
        : { name: `${service}.${name}` };
      const shared = { field: undefined, handler, file: file.path, language: found?.file.language, framework: GRPC };
      for (const route of routes) endpoints.set(`${route.method} ${route.path}`, { ...route, ...shared });
    }
  }
  const listed = [...endpoints.values()];
  return { endpoints: listed, gaps: undeclaredServices(files, listed) };
}

const searchesOf = derived<Snapshot, Map<boolean, Procedures>>(() => new Map());

export async function grpcEndpoints(files: Snapshot, includeTests: boolean, signal?: AbortSignal): Promise<Procedures> {
  const kept = searchesOf(files);
  if (!kept.has(includeTests)) kept.set(includeTests, await search(files, includeTests, signal));
  return kept.get(includeTests)!;
}
