// The procedures that `.proto` files declare, each joined to the method that implements it.
import { Trait } from "../../index/file-roles.js";
import type { Snapshot } from "../../index/snapshot.js";
import { positionsIn } from "../../syntax/positions.js";
import { isCallableKind } from "../../syntax/symbol.js";
import { folderOf } from "../../workspace/paths.js";
import { findDefinitions } from "../definitions/definitions.js";
import { exactName } from "../definitions/name-query.js";
import type { Endpoint } from "./list.js";

export const GRPC = "grpc";

const COMMENT = /("(?:\\.|[^"\\\n])*")|\/\/.*|\/\*[^]*?\*\//g;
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
  /** Its gRPC path first, then those that `google.api.http` gives it. */
  readonly routes: Pick<Endpoint, "kind" | "method" | "path" | "line">[];
}

function proceduresIn(text: string): Procedure[] {
  const code = text.replace(COMMENT, (whole, literal?: string) => literal ?? whole.replace(/[^\n]/g, " "));
  const positionOf = positionsIn(text);
  const procedures: Procedure[] = [];
  let [prefix, service] = ["", ""];
  for (const { 1: keyword, 2: name = "", 3: method, 4: path = "", index } of code.matchAll(ITEM)) {
    const { line } = positionOf(index);
    if (method) procedures.at(-1)?.routes.push({ kind: "rest", method: method.toUpperCase(), path, line });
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

/** The folders whose code serves a service. A Go server's methods may be in any file of its package. */
function serverFoldersOf(files: Snapshot, service: string): Set<string> {
  const names = SERVER_SUFFIXES.flatMap((suffix) =>
    ["", "Unimplemented", "Register"].map((prefix) => prefix + service + suffix),
  );
  const marked = [...names, `add_${service}Servicer_to_server`].flatMap((name) => files.filesWithIdentifier(name));
  const loading = files
    .filesWithIdentifier(service)
    .filter((file) => /\baddService\b|GrpcMethod\(|::Service\b|\bimpl \w*(?:::)?\w+ for\b/.test(files.textOf(file)));
  return new Set([...marked, ...loading].filter(isHandWritten).map(({ path }) => folderOf(path)));
}

const isHandWritten = ({ kind, traits, path }: { kind: string; traits: number; path: string }): boolean =>
  kind === "source" && !(traits & Trait.Foreign) && !/\.proto$|[._]pb\d?(?:_grpc)?\./.test(path);

async function implementationOf(
  files: Snapshot,
  { service, name }: Procedure,
  folders: Set<string>,
  signal?: AbortSignal,
) {
  const snakeCase = name.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase();
  for (const spelling of new Set([name, name[0]!.toLowerCase() + name.slice(1), snakeCase])) {
    const { found } = await findDefinitions(files, {
      name: exactName(spelling),
      limit: 20,
      signal: signal ?? new AbortController().signal,
      acceptsFile: ({ path }) => folders.has(folderOf(path)) && isHandWritten(files.file(path)!),
      acceptsKind: isCallableKind,
    });
    const exact = found.filter(({ symbol }) => symbol.name === spelling);
    const [best] = [
      ...exact.filter(({ symbol }) => symbol.qualifiedName.toLowerCase().includes(service.toLowerCase())),
      ...exact,
    ];
    if (best) return best;
  }
  return undefined;
}

async function search(files: Snapshot, isWanted: (path: string) => boolean, signal?: AbortSignal): Promise<Endpoint[]> {
  const endpoints = new Map<string, Endpoint>();
  const folders = new Map<string, Set<string>>();
  for (const file of files.files) {
    if (!file.path.endsWith(".proto") || file.traits & Trait.Foreign || !isWanted(file.path)) continue;
    // Each service of a repository may keep its own copy of one file.
    for (const procedure of proceduresIn(files.textOf(file)).filter(
      ({ routes }) => !endpoints.has(`RPC ${routes[0]!.path}`),
    )) {
      const { service, name, routes } = procedure;
      if (!folders.has(service)) folders.set(service, serverFoldersOf(files, service));
      const found = await implementationOf(files, procedure, folders.get(service)!, signal);
      const handler = found
        ? { name: found.symbol.qualifiedName, file: found.file.path, line: found.symbol.line }
        : { name: `${service}.${name}` };
      const shared = { field: undefined, handler, file: file.path, language: found?.file.language, framework: GRPC };
      for (const route of routes) endpoints.set(`${route.method} ${route.path}`, { ...route, ...shared });
    }
  }
  return [...endpoints.values()];
}

const searches = new WeakMap<Snapshot, Map<boolean, Endpoint[]>>();

export async function grpcEndpoints(files: Snapshot, includeTests: boolean, signal?: AbortSignal): Promise<Endpoint[]> {
  const kept = searches.get(files) ?? new Map<boolean, Endpoint[]>();
  const found =
    kept.get(includeTests) ??
    (await search(files, (path) => includeTests || files.file(path)?.kind !== "test", signal));
  searches.set(files, kept.set(includeTests, found));
  return found;
}
