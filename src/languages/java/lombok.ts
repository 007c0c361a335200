// Lombok writes a class's accessors and builder as it is compiled. Without them, each chain of calls that passes through
// one would have a receiver of unknown type.
import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import { builtin, instanceOf, UNKNOWN, valueOf } from "../../model/expressions.js";
import type { Definition, Expression } from "../../model/model.js";
import { childOfType, childrenOfType, field, lastPartOf, textOf } from "../../syntax/nodes.js";

const LOGGER = /^(?:X?Slf4j|Log4j2?|(?:Commons|JBoss)?Log|Flogger)$/;

const annotationsOn = (node: Node): string[] =>
  childrenOfType(childOfType(node, "modifiers"), "annotation", "marker_annotation").map((each) =>
    lastPartOf(textOf(each, "name") ?? ""),
  );

function declareMethod(name: string, place: Node, value: Expression, arity: number, model: ModelBuilder): void {
  if (model.scope.bindings?.get(name)?.some(({ kind }) => kind === "function")) return;
  const parameters = arity === 0 ? [] : undefined;
  model.declare("function", spelt(name, place), { space: "method", value, parameters, isImplicit: true });
}

/** Call it once the class's own members are declared, since those take the place of generated ones. */
export function declareGenerated(owner: Definition, node: Node, body: Node | undefined, model: ModelBuilder): void {
  if (!body || !model.text.includes("lombok")) return;
  const self = instanceOf(valueOf(owner));
  const onClass = annotationsOn(node);
  const members = [...body.namedChildren, ...(childOfType(body, "enum_body_declarations")?.namedChildren ?? [])];
  const names = childrenOfType(field(node, "parameters"), "formal_parameter").flatMap(
    (each) => field(each, "name") ?? [],
  );
  for (const declaration of members.filter(({ type }) => type === "field_declaration")) {
    // A field's `@Value` is Spring's.
    const annotations = [...onClass, ...annotationsOn(declaration).filter((name) => name !== "Value")];
    const has = (...wanted: string[]): boolean => wanted.some((name) => annotations.includes(name));
    const isFlag = textOf(declaration, "type") === "boolean";
    for (const name of childrenOfType(declaration, "variable_declarator").flatMap(
      (each) => field(each, "name") ?? [],
    )) {
      const value = model.scope.bindings?.get(name.text)?.find(({ kind }) => kind === "variable")?.value ?? UNKNOWN;
      const stem = (isFlag ? name.text.replace(/^is(?=\p{Lu})/u, "") : name.text).replace(/^./, (first) =>
        first.toUpperCase(),
      );
      if (has("Data", "Value", "Getter")) declareMethod(`${isFlag ? "is" : "get"}${stem}`, name, value, 0, model);
      if (has("Data", "Setter")) declareMethod(`set${stem}`, name, self, 1, model);
      if (has("With")) declareMethod(`with${stem}`, name, self, 1, model);
      names.push(name);
    }
  }
  if (onClass.some((name) => LOGGER.test(name)))
    model.declare("variable", spelt("log", body), { value: builtin(), isImplicit: true });
  if (!onClass.includes("Builder") && !onClass.includes("SuperBuilder")) return;
  const builder = model.declareType(body, {
    members(type) {
      for (const name of names) declareMethod(name.text, name, instanceOf(valueOf(type)), 1, model);
      declareMethod("build", body, self, 0, model);
    },
  });
  for (const name of ["builder", "toBuilder"]) declareMethod(name, body, instanceOf(valueOf(builder)), 0, model);
}
