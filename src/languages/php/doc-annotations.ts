// Doctrine's annotations, which older applications write in a doc comment in place of attributes.
import { listOf, literal } from "../../model/expressions.js";
import type { Annotation, Expression } from "../../model/model.js";

const ANNOTATION = /@(?:[\w\\]+\\)?([A-Z]\w*)\(((?:"[^"]*"|[^()"])*)\)/g;
const ARGUMENT = /(?:(\w+)\s*=\s*)?("[^"]*"|\{(?:"[^"]*"|[^{}"])*\})/g;

function argumentOf(written: string): Expression {
  const texts = [...written.matchAll(/"([^"]*)"/g)].map(([, inner = ""]) => literal(inner));
  return written.startsWith("{") ? listOf(texts) : literal(written.slice(1, -1));
}

export const docAnnotations = (comment: string): Annotation[] =>
  [...(comment.startsWith("/**") ? comment.matchAll(ANNOTATION) : [])].map(([, name = "", written = ""]) => {
    const given = [...written.matchAll(ARGUMENT)];
    return { name, args: given.map(([, , value = ""]) => argumentOf(value)), labels: given.map(([, label]) => label) };
  });
