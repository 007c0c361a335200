import type { Language } from "../language.js";
import { defines } from "../patterns.js";
import { python } from "../python/index.js";

/** A notebook is JSON, with each line of a cell in a string on a line of its own. */
export const jupyter: Language = {
  id: "jupyter",
  extensions: ["ipynb"],
  lineComments: [],
  definitions: [defines("type", /" *class +NAME/), defines("function", /" *(?:async +)?def +NAME/)],
  grammar: () => import("./symbols.js"),
  lowering: python.lowering,
  family: python.family,
};
