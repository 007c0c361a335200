import type { hover } from "../../operations/commands/compiler/file-tools.js";
import type { ResultOf } from "../../operations/operation.js";
import { splitLines } from "../../text/lines.js";
import { caveats } from "../evidence.js";
import { wrapped, type View } from "../screen.js";

const view: View<ResultOf<typeof hover>> = (answer) => [
  ...splitLines(answer.result.typeAndDocumentation).map((line) => wrapped(line)),
  ...caveats(answer),
];

export default view;
