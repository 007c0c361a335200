// A Django model's relation holds an object of the model that it names.
import { spelt, type ModelBuilder } from "../../model/builder.js";
import { builtin, either, instanceOf, nameOf, valueOf } from "../../model/expressions.js";
import type { Call, Expression } from "../../model/model.js";
import type { Node } from "../../syntax/tree.js";

const GIVES_ONE = /^(?:ForeignKey|OneToOneField)$/;

/** The type of a call's result, where it names a model as a class, as `"self"` or as `"app.Model"`. */
export function relatedModelOf(call: Call, node: Node, model: ModelBuilder): Expression | undefined {
  const name = nameOf(call);
  const named = call.args[Math.max(0, call.labels?.indexOf("to") ?? 0)];
  if (!named || (!GIVES_ONE.test(name) && name !== "ManyToManyField")) return undefined;
  const own = named.op === "text" && named.text === "self" ? model.enclosingType : undefined;
  const type = own
    ? valueOf(own)
    : named.op === "text"
      ? model.mention(spelt(named.text.replace(/.*\./, ""), node))
      : named;
  // The field's own result stays, since the name may be of another application's model.
  return either(GIVES_ONE.test(name) ? instanceOf(type) : builtin(instanceOf(type)), call);
}
