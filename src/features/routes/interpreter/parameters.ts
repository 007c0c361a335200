// Which argument goes to which parameter, and which overload takes a call.
import { TRAILING } from "../../../model/expressions.js";
import type { Definition, Parameter } from "../../../model/model.js";
import { peek, type Argument, type Value } from "./values.js";

const isFor = ({ name }: Argument, { definition, label }: Parameter): boolean =>
  name !== undefined && (name === label || name === definition.name.replace("$", ""));

/** Each parameter's argument, if it has one. A list that is spread into the call gives its items to the rest. */
export function argumentsFor(parameters: readonly Parameter[], args: readonly Argument[]): (Value | undefined)[] {
  const positional = args.filter(({ name }) => name === undefined);
  const named = args.filter((each) => each.name && !parameters.some((parameter) => isFor(each, parameter)));
  const block = args.find(({ name }) => name === TRAILING);
  return parameters.map((parameter, at) => {
    const own = args.findIndex((each) => isFor(each, parameter));
    if (parameter.count !== "rest")
      return (args[own] ?? positional[at] ?? (at === parameters.length - 1 ? block : undefined))?.value;
    // Only the first of a labelled run of arguments bears the label.
    const end = args.findIndex(({ name }, index) => index > own && name !== undefined);
    const rest = own === -1 ? positional.slice(at) : args.slice(own, end === -1 ? undefined : end);
    const items = rest.flatMap(({ value }) => (value.is === "list" ? value.items : [value]));
    return { is: "list", isWhole: true, items, named };
  });
}

function takesFunction(parameter: Parameter | undefined): boolean {
  const type = parameter?.definition.value;
  return type?.op === "definition" && type.definition.kind === "function";
}

/** Whether an overload takes as many arguments, and no text in place of a function. */
export function accepts({ parameters = [] }: Definition, args: readonly Argument[]): boolean {
  const required = parameters.filter(({ count }) => count === "one").length;
  return (
    required <= args.length &&
    (args.length <= parameters.length || parameters.some(({ count }) => count === "rest")) &&
    !args.some(({ name, value }, at) => !name && peek(value).is === "text" && takesFunction(parameters[at]))
  );
}
