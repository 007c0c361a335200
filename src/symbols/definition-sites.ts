// Most files that hold a name only use it. This spares them a parse, and so errs towards "it may be defined here".
import type { Language } from "../languages/language.js";
import type { NameSpan } from "./name-query.js";

/** Bounds what the patterns can spend on one long line. */
const WINDOW = 200;

/** `x.name = …`, `name: …` and `name := …` can each define it, whatever stands before. */
const ASSIGNED = /^["'\]]* *(?:=(?![=>])|:(?!:))/;
/** The `a.b->` before a member's name. */
const RECEIVERS = /(?:[\w$]*(?:\.|->))+$/;
const BEFORE_A_VALUE = /(?:[=+/%^]|&&|\|\||\b(?:return|await|throw|if|while|switch|range|defer|go))[ \t]*[&*!(]*$/;
/** Not what could end a type, as in `int? IFoo.Size`, nor the bracket of `[Symbol.iterator]() {}`. */
const BEFORE_A_MEMBER_USE = /(?:^|[(,{:<|!-])[ \t]*$|[)\]?&*]$/;
/** An argument of a call, as opposed to a parameter list's or a type's opening. */
const ARGUMENT = { before: /\w\([^()]*$/, after: /^\(/ };

function isSurelyAUse(before: string, after: string, { lineComments }: Language): boolean {
  const opening = before.trimStart();
  if (lineComments.some((mark) => opening.startsWith(mark) && opening !== mark)) return true;
  if (ASSIGNED.test(after)) return false;
  const lead = before.replace(RECEIVERS, "");
  if (BEFORE_A_VALUE.test(lead)) return true;
  if (lead !== before) return BEFORE_A_MEMBER_USE.test(lead);
  return ARGUMENT.after.test(after) && ARGUMENT.before.test(lead) && /[(,] *$/.test(lead);
}

export function mayDefine(text: string, { start, end }: NameSpan, language: Language): boolean {
  const window = text.slice(Math.max(0, start - WINDOW), start);
  const lineStart = window.lastIndexOf("\n") + 1;
  if (lineStart === 0 && start > WINDOW) return true;
  return !isSurelyAUse(window.slice(lineStart), text.slice(end, end + WINDOW), language);
}
