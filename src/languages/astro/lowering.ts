import type { Lowering } from "../../model/lowering.js";
import { blank } from "../../syntax/nodes.js";
import { respelt, type Respelling } from "../../syntax/respelling.js";
import { bracketed, declareComponent, markupIn, readPieces, render } from "../markup.js";
import { lowering as typescript } from "../typescript/lowering.js";
import { FRONTMATTER } from "./symbols.js";

/** Astro's expressions hold HTML, where JSX wants each element closed and one root. Among text, a comma is only text. */
const AS_JSX: readonly Respelling[] = [
  [
    /<(?:area|br|col|embed|hr|img|input|link|meta|source|track|wbr)\b(?:[^<>{}]|\{[^{}]*\}){0,999}(?<!\/)>\s/g,
    (tag) => `${tag.slice(0, -2)}/>`,
  ],
  [/(?<=(?:<\/[\w.]*|\/)>)\s(?=\s*<[a-z])/gi, () => ","],
];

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
    for (const tag of readPieces(respelt(markup, AS_JSX), pieces, model, "tsx"))
      if (/^[A-Z]/.test(tag.text)) render(tag, model);
  },
};
