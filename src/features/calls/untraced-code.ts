// The callees of a flow that lie in a language which shares the target's runtime and is not traced.
import type { Snapshot } from "../../index/snapshot.js";
import { TRACED_LANGUAGES } from "../../languages/catalog.js";
import { memoised } from "../../memoise.js";
import type { FileModel, Reference } from "../../model/model.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import type { IndexedFile } from "../../workspace/file-set.js";
import { runtimeOf } from "../accounting/runtimes.js";
import { findDefinitions, type SymbolMatch } from "../definitions/definitions.js";
import { exactName, ownerOf } from "../definitions/name-query.js";
import type { FlowNode } from "./callees.js";
import type { SymbolPlace } from "./places.js";

const ENOUGH_NAMESAKES = 50;

/** Whether a file has symbols but no traces, and can call into the file at `home`. */
export const isUntracedPeer = ({ path, language }: Pick<IndexedFile, "path" | "language">, home: string): boolean =>
  language !== undefined && !TRACED_LANGUAGES.includes(language) && runtimeOf(path) === runtimeOf(home);

const placeOf = ({ file, symbol }: SymbolMatch): SymbolPlace => ({ path: file.path, symbol });

export class UntracedCode {
  private readonly exists: boolean;
  private readonly definitionsOf = memoised(async (name) => {
    const acceptsFile = (file: Pick<IndexedFile, "path" | "language">): boolean => isUntracedPeer(file, this.home);
    const request = { name: exactName(name), limit: ENOUGH_NAMESAKES, signal: this.signal, acceptsFile };
    return (await findDefinitions(this.files, request)).found.filter(({ symbol }) => !symbol.local);
  });

  constructor(
    private readonly files: Snapshot,
    private readonly home: string,
    private readonly signal: AbortSignal,
  ) {
    this.exists = files.files.some((file) => isUntracedPeer(file, home));
  }

  /** The namesakes there of the calls that found no callee, and of the method itself. It takes those calls off `node`. */
  async calleesOf(node: FlowNode, model: FileModel): Promise<{ place: SymbolPlace; reference?: Reference }[]> {
    if (!this.exists) return [];
    const holds = (text: string, word = ""): boolean => wholeWordOffsets(text, word).length > 0;
    const callees = new Map<SymbolMatch, Reference | undefined>();
    for (const list of ["external", "unresolved"] as const) {
      const left: Reference[] = [];
      for (const reference of node[list]) {
        const matches = (await this.definitionsOf(reference.name)).filter(({ symbol }) => {
          const owner = symbol.kind === "method" ? ownerOf(symbol.qualifiedName) : undefined;
          return list === "unresolved" || owner === undefined || holds(model.text, owner);
        });
        for (const match of matches) callees.set(match, callees.get(match) ?? reference);
        if (matches.length === 0) left.push(reference);
      }
      node[list] = left;
    }
    const { kind, name, qualifiedName } = node.symbol;
    for (const match of kind === "method" ? await this.definitionsOf(name) : [])
      if (!callees.has(match) && holds(this.files.textOf(match.file), ownerOf(qualifiedName)))
        callees.set(match, undefined);
    return Array.from(callees, ([match, reference]) => ({ place: placeOf(match), reference }));
  }
}
