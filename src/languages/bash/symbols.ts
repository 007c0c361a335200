import type { Node } from "../../syntax/tree.js";
import type { TreeGrammar } from "../../syntax/grammar.js";
import { blank, field, isUpperCase, named } from "../../syntax/nodes.js";
import { simplified } from "./simplifier.js";

/** With no error to show for it, the grammar may take the next line's command for more arguments. */
const joinsLines = (source: string, root: Node): boolean =>
  root
    .descendantsOfType("word")
    .some(
      ({ parent, previousSibling, startIndex }) =>
        /^(?:command|file_redirect)$/.test(parent?.type ?? "") &&
        /(?<!\\\r?)\n/.test(source.slice(previousSibling?.endIndex ?? startIndex, startIndex + 1)),
    );

export const grammar: TreeGrammar = {
  // A test of Bats is a block.
  input: (_path, text) => ({
    wasm: "bash",
    source: text.replace(/^[ \t]*@test .*(?=\{[ \t]*$)/gm, blank),
    retry: (source, root) => (root.treeHasError || joinsLines(source, root) ? simplified(source) : source),
  }),
  declarations: {
    function_definition: named("function"),
    variable_assignment(node, around) {
      const name = field(node, "name");
      const parent = node.parent;
      // `NAME=value command` sets the variable for that command alone.
      if (around.inFunction || name?.type !== "variable_name" || parent?.type === "command") return undefined;
      const keyword = parent?.type === "declaration_command" ? parent.firstChild?.text : undefined;
      return {
        kind: keyword === "readonly" || isUpperCase(name.text) ? "constant" : "variable",
        name,
        extent: keyword ? parent : node,
        exported: keyword === "export",
      };
    },
  },
  closures: [],
  comments: ["comment"],
  strings: ["string", "raw_string", "ansi_c_string", "heredoc_body"],
  interpolations: ["simple_expansion", "expansion", "command_substitution"],
};
