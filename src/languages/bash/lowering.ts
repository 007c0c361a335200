import type { Node } from "../../syntax/tree.js";
import type { ModelBuilder } from "../../model/builder.js";
import { UNKNOWN } from "../../model/expressions.js";
import type { Lowering, NodeReader } from "../../model/lowering.js";
import { field, words } from "../../syntax/nodes.js";
import { sourcedPath, SOURCING } from "./family.js";

/** Commands that run, or register, a function whose name is among their arguments. */
const RUNNERS = words("coproc eval run time trap");
/** The first word of each command in a string. */
const COMMAND = /(?<=^["']?|[;&|(] *|\b(?:if|then|else|do) +)[A-Za-z_][\w:.-]*/g;
/** Quotes or a backslash keep an alias from running, and no function. */
const QUOTED_NAME = /^(?:\\([\w:.-]+)|["']([\w:.-]+)["'])$/;

/** A function is handed on by its bare name: to a runner, after a flag that asks for one, or by a name that no word has. */
function readArguments(command: string, given: readonly Node[], model: ModelBuilder): void {
  const first = given.find(({ text }) => !/^[-!]/.test(text));
  given.forEach((argument, at) => {
    const flag = `${command} ${given[at - 1]?.text}`;
    const isCode =
      (argument === first && RUNNERS.has(command)) ||
      /^(?:complete -F|compgen -F|zle -N)$/.test(flag) ||
      (command === "add-zsh-hook" && at > 0) ||
      (given[at - 1]?.text === "-c" && /sh$/.test(given[at - 2]?.text ?? command)) ||
      (argument.type === "word" && /^\w+(?:_|::)[\w:]+$/.test(argument.text));
    for (const { 0: text, index } of isCode ? argument.text.matchAll(COMMAND) : [])
      model.use({ text, startIndex: argument.startIndex + index });
  });
}

const readCommand: NodeReader = (node, model) => {
  const [name, given] = [field(node, "name")?.firstNamedChild, node.childrenForFieldName("argument")];
  model.readChildren(node);
  const quoted = QUOTED_NAME.exec(name?.text ?? "");
  if (!name || (name.type !== "word" && !quoted)) return;
  const text = quoted?.[1] ?? quoted?.[2] ?? name.text;
  if (given[0] && /^(?:source|load|\.)$/.test(text))
    model.importAll(model.module(sourcedPath(given[0].text)), model.exports[0]?.scope);
  if (text !== "source" && text !== ".")
    model.call(model.use({ text, startIndex: name.startIndex + (quoted ? 1 : 0) }));
  readArguments(text, given, model);
};

export const lowering: Lowering = {
  readFile(root, model) {
    model.importAll(model.module(SOURCING));
    model.exports.push({ namespace: "", scope: model.enter(root) });
    model.readChildren(root);
  },
  readers: {
    command: readCommand,
    declaration_command(node, model) {
      model.readChildren(node);
      if (/^export -f /.test(node.text)) for (const name of node.namedChildren.slice(1)) model.use(name);
    },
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
