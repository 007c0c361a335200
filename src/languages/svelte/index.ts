import type { Language } from "../language.js";
import { vue } from "../vue/index.js";

export const svelte: Language = {
  ...vue,
  id: "svelte",
  extensions: ["svelte"],
  lowering: () => import("./lowering.js"),
};
