import type { Language } from "../language.js";
import { javascript } from "../javascript/index.js";

export const typescript: Language = { ...javascript, id: "typescript", extensions: ["ts", "tsx", "mts", "cts"] };
