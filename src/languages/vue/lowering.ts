import { spelt, type ModelBuilder } from "../../model/builder.js";
import { pascalCase } from "../../model/components.js";
import { resultOf, typeNamedBy, typePartOf } from "../../model/expressions.js";
import type { Lowering } from "../../model/lowering.js";
import type { Definition, Expression, Scope } from "../../model/model.js";
import { declareComponent, groupSpan, isDeclared, markupIn, readPieces, render, type Piece } from "../markup.js";
import { DEFAULT_EXPORT } from "../typescript/import-syntax.js";
import { lowering as typescript } from "../typescript/lowering.js";
import { REGISTERED } from "./modules.js";

const CODE =
  /\{\{((?:(?!\{\{)[^])*?)\}\}|(?<=\s)(v-[^\s=<>]+|[:@#][^\s=<>]*)\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w$.]+))/dg;

const DYNAMIC_ARGUMENT = /(?<=\s(?:v-[\w-]+)?[:@#])\[([^\s\]]+)\]/dg;
const IN_STYLE = /\bv-bind\(["']?((?<=["'])[^"'\n]+|[\w$.]+)/dg;

function pieceOf(match: RegExpExecArray): Piece[] {
  const span = groupSpan(match, 1) ?? groupSpan(match, 3) ?? groupSpan(match, 4) ?? groupSpan(match, 5);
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

/** The type of an object literal. */
function literalOf(value: Expression | undefined): Definition | undefined {
  const type = value && typeNamedBy(typePartOf(value));
  return type?.op === "definition" ? type.definition : undefined;
}

/** Without `<script setup>`, the template and the component's own functions see what its options hold. */
function openOptions(model: ModelBuilder): Scope | undefined {
  const exported = model.exports[0]?.scope.bindings?.get(DEFAULT_EXPORT)?.[0]?.value;
  const options = exported?.op === "call" ? exported.args[0] : exported;
  if (!options) return undefined;
  const option = (name: string): Expression => model.mention(spelt(name, undefined), "value", options);
  const members = [option("methods"), option("computed"), resultOf(option("setup")), resultOf(option("data"))];
  for (const each of [...members, option("components")]) model.importAll(each);
  const group = (name: string): Definition | undefined =>
    literalOf(literalOf(options)?.inner?.bindings?.get(name)?.[0]?.value);
  for (const each of [literalOf(options), ...["methods", "computed", "watch"].map(group)])
    each?.bases?.push(...members);
  return group("components")?.inner;
}

export const lowering: Lowering = {
  ...typescript,
  readFile(root, model) {
    typescript.readFile(root, model);
    model.enter({ startIndex: 0, endIndex: model.text.length });
    const registered = openOptions(model);
    declareComponent(model);
    const markup = markupIn(model.text);
    readPieces(model.text, [...model.text.matchAll(IN_STYLE)].flatMap(pieceOf), model);
    const pieces = [...markup.matchAll(CODE), ...markup.matchAll(DYNAMIC_ARGUMENT)].flatMap(pieceOf);
    for (const tag of readPieces(markup, pieces, model)) {
      const name = { ...tag, text: pascalCase(tag.text) };
      // Nuxt, a bundler's plugin or the application has registered any other.
      if (!isDeclared(name.text, model.scope) && !registered?.bindings?.has(name.text) && !name.text.includes("."))
        model.declare("alias", name, {
          value: model.mention(spelt(DEFAULT_EXPORT, tag), undefined, model.module(REGISTERED + name.text)),
        });
      render(name, model);
    }
  },
};
