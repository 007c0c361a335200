// RSpec and Minitest make a class of each `describe` block, which derives from the one around it.
import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import { either, instanceOf, UNKNOWN, valueOf } from "../../model/expressions.js";
import type { Expression } from "../../model/model.js";
import { constantNamed, declareSelf, isConstant, mainOf, methodAround } from "./declarations.js";

const GROUP = /^(?:describe|context|feature|shared_(?:examples(?:_for)?|context))$/;

export const opensGroup = (macro: string, model: ModelBuilder): boolean => GROUP.test(macro) && !methodAround(model);

/** Inside `describe Cart`, two names stand for the class and for an object of it, or for a module itself. */
function declareSubject(described: Node, block: Node, model: ModelBuilder): void {
  const type = constantNamed(described.text, described, model);
  model.declareAssigned(spelt("described_class", described), type, described.endIndex, block);
  model.declareAssigned(spelt("subject", described), either(instanceOf(type), type), described.endIndex, block);
}

export function readGroup(first: Node | undefined, block: Node, read: () => void, model: ModelBuilder): Expression {
  const outer = model.enclosingType ?? mainOf(model);
  model.declareType(block, {
    runsBody: true,
    header: () => (outer ? [instanceOf(valueOf(outer))] : []),
    members: (group) =>
      model.within(block, () => {
        declareSelf(instanceOf(valueOf(group)), block, model);
        if (isConstant(first)) declareSubject(first, block, model);
        read();
      }),
  });
  return UNKNOWN;
}
