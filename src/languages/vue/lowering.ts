import { spelt, type ModelBuilder } from "../../model/builder.js";
import { pascalCase } from "../../model/components.js";
import { resultOf, typeNamedBy, typePartOf } from "../../model/expressions.js";
import type { Lowering } from "../../model/lowering.js";
import type { Definition, Expression, Scope } from "../../model/model.js";
import { blankedAt } from "../../syntax/recovery.js";
import type { Span } from "../../text/spans.js";
import { declareComponent, groupSpan, isDeclared, markupIn, readPieces, render, type Piece } from "../markup.js";
import { DEFAULT_EXPORT } from "../typescript/import-syntax.js";
import { lowering as typescript } from "../typescript/lowering.js";
import { REGISTERED } from "./modules.js";

const CODE =
  /\{\{((?:(?!\{\{)[^])*?)\}\}|(?<=\s)(v-[^\s=<>]+|[:@#][^\s=<>]*)\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w$.]+))/dg;

const DYNAMIC_ARGUMENT = /(?<=\s(?:v-[\w-]+)?[:@#])\[([^\s\]]+)\]/dg;
const NAMED_WATCHER = /:\s*\[?["']([\w$]+)(?=["'])/g;
const IN_STYLE = /\bv-bind\(["']?((?<=["'])[^"'\n]+|[\w$.]+)/dg;

/** Vue compiles nothing in an element that has `v-pre`. */
function withoutVerbatim(markup: string): string {
  const spans: Span[] = [];
  for (const { 0: opening, 1: name, index: start } of markup.matchAll(/<([\w-]+)(?=\s)[^<>]*\sv-pre\b[^<>]*>/g)) {
    if (start < (spans.at(-1)?.end ?? 0)) continue;
    const tag = new RegExp(String.raw`<(/?)${name}(?![\w-])(?![^<>]*/>)`, "g");
    tag.lastIndex = start + opening.length;
    let [depth, end] = [Number(!opening.endsWith("/>")), tag.lastIndex];
    for (let found; depth > 0 && (found = tag.exec(markup)); end = tag.lastIndex) depth += found[1] ? -1 : 1;
    spans.push({ start, end });
  }
  return blankedAt(markup, spans);
}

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
  // A watcher may name its method, as a text or as its `handler`.
  const { start = 0, end = 0 } = group("watch")?.inner ?? {};
  for (const { 1: text = "", 0: all, index } of model.text.slice(start, end).matchAll(NAMED_WATCHER))
    if (group("methods")?.inner?.bindings?.has(text))
      model.use({ text, startIndex: start + index + all.length - text.length }, option("methods"));
  return group("components")?.inner;
}

export const lowering: Lowering = {
  ...typescript,
  readFile(root, model) {
    typescript.readFile(root, model);
    model.enter({ startIndex: 0, endIndex: model.text.length });
    const registered = openOptions(model);
    declareComponent(model);
    const markup = withoutVerbatim(markupIn(model.text));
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
