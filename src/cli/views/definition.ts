import type { definition } from "../../operations/commands/compiler/file-tools.js";
import type { ResultOf } from "../../operations/operation.js";
import { caveats, placeOf } from "../evidence.js";
import { bold, dim, table, type View } from "../screen.js";

const view: View<ResultOf<typeof definition>> = (answer) => [
  ...table(
    answer.result.definitions.map(({ file, range, kind, name, container }) => [
      placeOf(file, range),
      dim(kind),
      bold(container ? `${container}.${name}` : name),
    ]),
    "",
  ),
  ...caveats(answer),
];

export default view;
