import type { Expression } from "../model/model.js";

/** A library's function declares nothing here, so a language says what it hands to a closure whose parameter has no type. */
export function handTo(closure: Expression | undefined, value: Expression, position = 0): void {
  const parameter = closure?.op === "definition" ? closure.definition.parameters?.[position]?.definition : undefined;
  if (parameter && (parameter.value?.op ?? "parameter") === "parameter") parameter.value = value;
}
