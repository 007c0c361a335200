import type { Language } from "../language.js";
import { javascript } from "../javascript/index.js";

export const vue: Language = { ...javascript, id: "vue", extensions: ["vue"], shimNames: undefined };
