// The cases of a `match`, and the variables that their patterns capture.
import type { ModelBuilder } from "../../model/builder.js";
import { either, elementOf, instanceOf, UNKNOWN } from "../../model/expressions.js";
import type { NodeReader } from "../../model/lowering.js";
import type { Expression } from "../../model/model.js";
import { childOfType, childrenOfType, codeIn, field } from "../../syntax/nodes.js";
import type { Node } from "../../syntax/tree.js";

const readDotted = (node: Node | undefined, model: ModelBuilder): Expression =>
  codeIn(node).reduce<Expression | undefined>((of, name) => model.use(name, of), undefined) ?? UNKNOWN;

/** Gives the type that the pattern tests for, if it tests for one. */
function readPattern(node: Node, subject: Expression, clause: Node, model: ModelBuilder): Expression | undefined {
  const parts = codeIn(node);
  const [first, last] = [parts[0], parts.at(-1)];
  const read = (part: Node | undefined, value: Expression) => part && readPattern(part, value, clause, model);
  const capture = (value: Expression) => void model.declareAssigned(last, value, node.endIndex, clause);
  switch (node.type) {
    case "case_pattern":
      return read(first, subject);
    case "dotted_name":
      return parts.length === 1 ? capture(subject) : void readDotted(node, model);
    case "splat_pattern":
      return last && capture(UNKNOWN);
    case "as_pattern": {
      const type = read(first, subject);
      capture(type ?? subject);
      return type;
    }
    case "union_pattern": {
      const types = parts.map((part) => read(part, subject));
      return types.every(Boolean) ? either(...types) : undefined;
    }
    case "class_pattern": {
      const object = instanceOf(readDotted(first, model));
      for (const part of parts.slice(1)) {
        const [key, value] = codeIn(childOfType(part, "keyword_pattern"));
        read(key ? value : part, key ? model.use(key, object) : UNKNOWN);
      }
      return object;
    }
    case "list_pattern":
    case "tuple_pattern":
    case "dict_pattern":
      return void parts.forEach((part) => read(part, elementOf(subject)));
    default:
      return void model.read(node);
  }
}

export const readMatch: NodeReader = (node, model) =>
  model.branch(() => {
    const written = node.childrenForFieldName("subject").filter(({ isNamed }) => isNamed);
    const subjects = model.readAll(written);
    for (const clause of childrenOfType(field(node, "body"), "case_clause")) {
      const patterns = childrenOfType(clause, "case_pattern");
      patterns.forEach((pattern, index) => {
        const subject = patterns.length === subjects.length ? subjects[index] : undefined;
        const type = readPattern(pattern, subject ?? UNKNOWN, clause, model);
        if (subject && type) model.narrow(written[index], type, pattern);
      });
      model.read(field(clause, "guard"));
      model.read(field(clause, "consequence"));
    }
  });
