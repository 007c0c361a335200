import type { Lowering } from "../../model/lowering.js";
import { blank } from "../../syntax/nodes.js";
import { bracketed, declareComponent, markupIn, readPieces, render } from "../markup.js";
import { lowering as typescript } from "../typescript/lowering.js";
import { FRONTMATTER } from "./symbols.js";

export const lowering: Lowering = {
  ...typescript,
  readFile(root, model) {
    typescript.readFile(root, model);
    declareComponent(model);
    const markup = markupIn(model.text.replace(FRONTMATTER, blank));
    const pieces = bracketed(markup, /\{/g).map(({ start, end }) => ({
      start: start + (markup.startsWith("...", start) ? 3 : 0),
      end,
    }));
    for (const tag of readPieces(markup, pieces, model, "tsx")) if (!tag.text.includes("-")) render(tag, model);
  },
};
