import { spelt, type ModelBuilder } from "../../model/builder.js";
import { resultOf } from "../../model/expressions.js";
import type { Lowering } from "../../model/lowering.js";
import type { Expression } from "../../model/model.js";
import { declareComponent, groupSpan, markupIn, readPieces, render, type Piece } from "../markup.js";
import { DEFAULT_EXPORT } from "../typescript/import-syntax.js";
import { lowering as typescript } from "../typescript/lowering.js";

const CODE = /\{\{((?:(?!\{\{)[^])*?)\}\}|(?<=\s)(v-[^\s=<>]+|[:@#][^\s=<>]*)\s*=\s*(?:"([^"]*)"|'([^']*)')/dg;

function pieceOf(match: RegExpExecArray): Piece[] {
  const span = groupSpan(match, 1) ?? groupSpan(match, 3) ?? groupSpan(match, 4);
  if (!span) return [];
  const { start, end } = span;
  if (/^(#|v-slot)/.test(match[2] ?? "")) return [{ start: end, end, variables: span }];
  const keyword = match[2] === "v-for" ? /\s(?:in|of)\s/.exec(match[3] ?? match[4] ?? "") : null;
  if (!keyword) return [span];
  return [
    {
      start: start + keyword.index + keyword[0].length,
      end,
      variables: { start, end: start + keyword.index },
      isLoop: true,
    },
  ];
}

/** Without `<script setup>`, the template sees what the component's options hold. */
function openOptions(model: ModelBuilder): void {
  const exported = model.exports[0]?.scope.bindings?.get(DEFAULT_EXPORT)?.[0]?.value;
  const options = exported?.op === "call" ? exported.args[0] : exported;
  if (!options) return;
  const option = (name: string): Expression => model.mention(spelt(name, undefined), "value", options);
  for (const name of ["methods", "computed"]) model.importAll(option(name));
  for (const name of ["setup", "data"]) model.importAll(resultOf(option(name)));
}

export const lowering: Lowering = {
  ...typescript,
  isComponent: true,
  readFile(root, model) {
    typescript.readFile(root, model);
    model.enter({ startIndex: 0, endIndex: model.text.length });
    openOptions(model);
    declareComponent(model);
    const markup = markupIn(model.text);
    for (const { text, startIndex } of readPieces(markup, [...markup.matchAll(CODE)].flatMap(pieceOf), model))
      render({ text: text.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase()), startIndex }, model);
  },
};
