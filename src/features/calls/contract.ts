import { definitionsOf } from "../../model/indexes.js";
import type { FileSet } from "../../workspace/file-set.js";
import { openTrace, type SymbolPlace } from "./places.js";
import { named } from "../../resolve/values.js";

/** The method that all the other `choices` implement or override, if there is one: to trace it is to trace them all. */
export async function sharedContract(
  files: FileSet,
  choices: readonly SymbolPlace[],
  signal: AbortSignal,
): Promise<SymbolPlace | undefined> {
  const [first] = choices;
  if (!first || choices.some(({ symbol }) => symbol.kind !== "method")) return undefined;
  const { qualifiedName: symbol, line } = first.symbol;
  const { binder } = await openTrace(files, { path: first.path, symbol, line }, signal);
  const methods = choices.map((choice) => {
    const model = binder.store.summaryOf(choice.path);
    return model && definitionsOf(model, [choice.symbol])[0];
  });
  const contract = methods.findIndex(
    (method) =>
      method && methods.every((other) => other === method || (other && binder.dispatch.mayRun(named(method), other))),
  );
  return choices[contract];
}
