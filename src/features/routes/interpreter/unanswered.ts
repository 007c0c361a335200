// The interpreter may lose track of a router. So the text is searched too, for declarations that no framework was shown.
import type { FileModel } from "../../../model/model.js";
import type { Interpreter } from "./interpreter.js";

const VERB = "get|post|put|patch|delete";
const PATH = String.raw`r?["'\x60]/[^"'\x60\n]*["'\x60]`;
const ROUTER = String.raw`(?:\w*(?:router|routes|endpoint|mux|group)|app|server|fastify|[rge])`;
const METHOD = String.raw`(?:http\.Method\w+|["'](?:${VERB})["'])`;

/** Each is a statement of its own, where a request's result would be used. */
const FORMS = [
  String.raw`@[\w.]+\.(?:${VERB}|route)\(\s*${PATH}`,
  String.raw`(?:[\w$]+\.)*${ROUTER}\s*\.(?:${VERB}|handle(?:func)?)\(\s*${PATH}(?:,\s*[\w([]|\)\s*\.(?!then))`,
  String.raw`(?![\w.]*(?:request|fetch|call|send|intercept|stub|mock))[\w.]+\(\s*(?:\w+,\s*)?${METHOD},\s*${PATH},\s*(?:func|async|\(|\w+(?:\.\w| =>))`,
  String.raw`[\w.]+\.add_resource\(`,
];
export const DECLARATION = new RegExp(String.raw`^[ \t]*(?:${FORMS.join("|")})`, "gim");

/** The lines that seem to declare a route. A comment or a text holds no reference, and so is passed over. */
function declarationsIn({ text, references, positionOf }: FileModel, unread?: RegExp): number[] {
  // A decorator with a capital is an annotation, which no router answers.
  const calls = Array.from(text.matchAll(DECLARATION)).filter(([found]) => !/^\s*@[\w.]+\.[A-Z]\w*\(/.test(found));
  const callees = calls.map(({ 0: found, index }) => index + found.indexOf("("));
  const nameEnds = new Set(callees.length > 0 ? references.map(({ at, name }) => at + name.length) : []);
  const hidden = unread ? Array.from(text.matchAll(unread), ({ index }) => index) : [];
  return [...callees.filter((end) => nameEnds.has(end)), ...hidden].map((at) => positionOf(at).line);
}

/** Each as `file:line`. */
export function unansweredDeclarations(interpreter: Interpreter): string[] {
  return [...interpreter.plan.running]
    .filter((path) => interpreter.isTried(path))
    .flatMap((path) => interpreter.frameOf(path).model ?? [])
    .flatMap((model) =>
      declarationsIn(model, interpreter.plan.rules.unreadDeclarations).map((line) => `${model.path}:${line}`),
    )
    .filter((place) => !interpreter.functions.answered.has(place));
}
