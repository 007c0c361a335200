import { UNKNOWN } from "../../model/expressions.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import { field, words } from "../../syntax/nodes.js";
import { sourcedPath, SOURCING } from "./family.js";

/** Commands that run, or register, a function whose name is among their arguments. */
const RUNNERS = words("builtin command complete compgen eval exec nohup run time trap");

const readCommand: NodeReader = (node, model) => {
  const [name, given] = [field(node, "name")?.firstNamedChild, node.childrenForFieldName("argument")];
  model.readChildren(node);
  if (name?.type !== "word") return;
  if (given[0] && (name.text === "source" || name.text === "."))
    model.importAll(model.module(sourcedPath(given[0].text)), model.exports[0]?.scope);
  else model.call(model.use(name));
  const first = RUNNERS.has(name.text) ? given.find(({ text }) => !text.startsWith("-")) : undefined;
  const [, quote = "", text] = /^(["']?)([A-Za-z_][\w:.-]*)/.exec(first?.text ?? "") ?? [];
  if (first && text) model.use({ text, startIndex: first.startIndex + quote.length });
};

export const lowering: Lowering = {
  readFile(root, model) {
    model.importAll(model.module(SOURCING));
    model.exports.push({ namespace: "", scope: model.enter(root) });
    model.readChildren(root);
  },
  readers: {
    command: readCommand,
    // A function is global wherever it is defined.
    function_definition: (node, model) =>
      model.declareFunction(node, {
        name: field(node, "name"),
        traits: { scope: model.exports[0]?.scope ?? model.scope },
        body: field(node, "body"),
        signature: () => UNKNOWN,
      }),
  },
  typeReaders: {},
};
