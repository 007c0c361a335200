import { javascript } from "../javascript/index.js";
import type { Language } from "../language.js";

export const vue: Language = {
  ...javascript,
  id: "vue",
  extensions: ["vue"],
  isComponent: true,
  shimNames: undefined,
  interpreters: undefined,
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
};
