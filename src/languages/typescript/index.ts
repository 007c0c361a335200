import { javascript } from "../javascript/index.js";
import type { Language } from "../language.js";

export const typescript: Language = {
  ...javascript,
  id: "typescript",
  extensions: ["ts", "tsx", "mts", "cts"],
  interpreters: /^(?:tsx|ts-node|deno|bun)$/,
  grammar: () => import("./symbols.js"),
};
