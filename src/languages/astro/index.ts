import type { Language } from "../language.js";
import { vue } from "../vue/index.js";

export const astro: Language = {
  ...vue,
  id: "astro",
  extensions: ["astro"],
  grammar: () => import("./symbols.js"),
  lowering: () => import("./lowering.js"),
};
