import { javascript } from "../javascript/index.js";
import type { Language } from "../language.js";

export const typescript: Language = {
  ...javascript,
  id: "typescript",
  extensions: ["ts", "tsx", "mts", "cts"],
  interpreters: /^(?:tsx|ts-node|deno|bun)$/,
  // Qt's translations and Tiled's tilesets have the same extensions.
  disclaims: /^<\?xml/,
  // A class sets its own.
  takesItsFields: (kind) => kind !== "class",
  declaresFields: true,
  grammar: () => import("./symbols.js"),
};
