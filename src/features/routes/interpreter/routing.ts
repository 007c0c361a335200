import { NavigatorError } from "../../../errors.js";
import { derived } from "../../../memoise.js";
import type { Framework, Routing } from "../../../model/framework.js";
import { moduleOfFiles } from "../../../resolve/scans.js";
import type { FileSet } from "../../../workspace/file-set.js";
import { globMatcher } from "../../../workspace/glob.js";
import { ValueDeclaration } from "./declaration-terms.js";
import type { Interpreter } from "./interpreter.js";
import { RouterNode, type RouteTable } from "./route-table.js";
import { ValueTerm } from "./terms.js";
import { UNKNOWN } from "./values.js";

const pathsOf = derived(({ files }: FileSet) => files.map(({ path }) => path));

/** One framework's view of a pass. `own` are the files that hold its markers. */
export function routingFor(
  interpreter: Interpreter,
  table: RouteTable,
  framework: Framework,
  own: ReadonlySet<string>,
): Routing {
  const { definitions, trials } = interpreter;
  const { store, isWanted } = interpreter.plan;
  const { files } = store;
  return {
    paths: pathsOf(files),
    seeds: [...own].filter(isWanted),
    isWanted,
    has: (path) => files.file(path) !== undefined,
    read: (path) => (files.file(path) ? store.textOf(path) : ""),
    router: (role, options = {}) => new RouterNode(table, framework, role, options),
    declarations: () =>
      definitions
        .declaredIn(new Set([...own].filter(isWanted)))
        .map((value) => new ValueDeclaration(interpreter, value)),
    run(path) {
      const frame = interpreter.frameOf(path);
      interpreter.run(frame.model?.body ?? [], { ...frame, values: new Map() });
    },
    typesIn: (path) => definitions.typesIn(path).map((type) => new ValueDeclaration(interpreter, type)),
    filesMentioning: (word) => store.pathsMentioning(word).filter(isWanted),
    globMatcher(glob, from) {
      try {
        return globMatcher(glob);
      } catch (error) {
        if (!(error instanceof NavigatorError)) throw error;
        interpreter.unread.add(from);
        return () => false;
      }
    },
    permanently: (add) => trials.within(undefined, add),
    reportHidden: (file) => table.hidden.add(file),
    reportUnread: (file) => interpreter.unread.add(file),
    file: (path) => new ValueTerm(interpreter, { is: "module", module: moduleOfFiles(path) }, ""),
    global(name, from) {
      const frame = interpreter.frameOf(from);
      const [scope] = frame.model?.scopes ?? [];
      const use = scope && ({ op: "reference", name, at: Infinity, scope, relation: "references" } as const);
      return new ValueTerm(interpreter, use ? interpreter.names.lookUp(use, frame) : UNKNOWN, name);
    },
    module: (specifier, from) => new ValueTerm(interpreter, interpreter.moduleAt(specifier, from), specifier),
  };
}
