import { spelt } from "../../model/builder.js";
import type { Lowering } from "../../model/lowering.js";
import type { TreeGrammar } from "../../syntax/grammar.js";
import { lowering as typescript } from "../typescript/lowering.js";
import { grammar as typescriptGrammar } from "../typescript/symbols.js";
import { COMPONENT, readAngularTemplate } from "./template.js";

export const grammar: TreeGrammar = { ...typescriptGrammar, input: () => ({ wasm: "typescript", source: "" }) };

export const lowering: Lowering = {
  ...typescript,
  readFile(root, model) {
    readAngularTemplate(model.text, model.mention(spelt(COMPONENT, root), "value", model.module(COMPONENT)), model);
  },
};
