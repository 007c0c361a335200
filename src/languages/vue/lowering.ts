import { present } from "../../collections.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";
import { pascalCase } from "../../model/components.js";
import { instanceOf, resultOf, typeNamedBy, typePartOf } from "../../model/expressions.js";
import type { Lowering } from "../../model/lowering.js";
import type { Definition, Expression, Scope } from "../../model/model.js";
import {
  declareComponent,
  groupSpan,
  isDeclared,
  markupIn,
  naming,
  readPieces,
  render,
  withoutVerbatim,
  type Piece,
} from "../markup.js";
import { DEFAULT_EXPORT } from "../typescript/import-syntax.js";
import { lowering as typescript } from "../typescript/lowering.js";
import { REGISTERED } from "./modules.js";

/** In Pug, attributes stand in parentheses. */
const CODE =
  /\{\{((?:(?!\{\{)[^])*?)\}\}|(?<=\s|\w\()(v-[^\s=<>]+|[:@#][^\s=<>]*|\.[\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w$.]+))/dg;
/** `:title` is short for `:title="title"`, and `v-focus` runs `vFocus`. */
const NAME_ONLY = /(?<=\s:)[\w-]+(?=\s*\/?>|\s+[\w:@#][^<>]{0,999}>)|(?<=\s)v-[\w-]+/g;
const DYNAMIC_ARGUMENT = /(?<=\s(?:v-[\w-]+)?[:@#])\[([^\s\]]+)\]/dg;
const NAMED_WATCHER = /:\s*\[?["']([\w$]+)(?=["'])/g;
const IN_STYLE = /\bv-bind\(["']?((?<=["'])[^"'\n]+|[\w$.]+)/dg;

function pieceOf(match: RegExpExecArray): Piece[] {
  const span = groupSpan(match, 1) ?? groupSpan(match, 3) ?? groupSpan(match, 4) ?? groupSpan(match, 5);
  if (!span) return [];
  const { start, end } = span;
  const directive = match[2] ?? "";
  if (/^(#|v-slot)/.test(directive)) return [naming(span)];
  const loop = directive === "v-for" && /^(\s*\(?)(.*?)\)?\s+(?:in|of)\s/s.exec(match[3] ?? match[4] ?? "");
  if (!loop) return [{ start, end, isHandler: /^(@|v-on:)/.test(directive) }];
  const [head, before = "", names = ""] = loop;
  const variables = { start: start + before.length, end: start + before.length + names.length };
  return [{ start: start + head.length, end, variables, isLoop: true }];
}

/** The type of an object literal. */
function literalOf(value: Expression | undefined): Definition | undefined {
  const type = value && typeNamedBy(typePartOf(value));
  return type?.op === "definition" ? type.definition : undefined;
}

/** Without `<script setup>`, the template and the component's own functions see what its options or its class hold. */
function openOptions(model: ModelBuilder): Scope | undefined {
  const optionOf = (object: Expression, name: string): Expression =>
    model.mention(spelt(name, undefined), "value", object);
  const membersOf = (object: Expression): Expression[] => [
    ...["methods", "computed"].map((name) => optionOf(object, name)),
    ...["setup", "data"].map((name) => resultOf(optionOf(object, name))),
  ];
  const apart = /<script\b[^<>]*\ssrc=["']([^"']+)/.exec(model.text)?.[1];
  const exported = apart
    ? optionOf(model.module(apart), DEFAULT_EXPORT)
    : model.exports[0]?.scope.bindings?.get(DEFAULT_EXPORT)?.[0]?.value;
  const made = exported?.op === "typed" && exported.value.op === "call" ? exported.value : exported;
  const options = made?.op === "call" ? made.args[0] : made;
  if (!options) return undefined;
  const option = (name: string): Expression => optionOf(options, name);
  const written = (name: string): Expression | undefined => literalOf(options)?.inner?.bindings?.get(name)?.[0]?.value;
  const mixins = written("mixins");
  const inherited = [...(mixins?.op === "list" ? mixins.items : []), ...present([written("extends")])];
  const members = [options, ...inherited].flatMap(membersOf);
  for (const each of [...members, option("components")]) model.importAll(each);
  if (!literalOf(options)) model.importAll(instanceOf(options));
  const group = (name: string): Definition | undefined => literalOf(written(name));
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
    const markup = withoutVerbatim(markupIn(model.text), "v-pre");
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
    for (const { 0: written, index } of markup.matchAll(NAME_ONLY)) {
      const text = written.charAt(0) + pascalCase(written).slice(1);
      if (isDeclared(text, model.scope)) model.use({ text, startIndex: index });
    }
  },
};
