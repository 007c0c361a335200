// Doctrine's annotations, which older applications write in a doc comment in place of attributes.
import type { Annotation, Argument } from "../../model/program.js";
import { list, text } from "../lowering.js";

const ANNOTATION = /@(?:[\w\\]+\\)?([A-Z]\w*)\(((?:"[^"]*"|[^()"])*)\)/g;
const ARGUMENT = /(?:(\w+)\s*=\s*)?("[^"]*"|\{(?:"[^"]*"|[^{}"])*\})/g;

function argumentOf([, name, written = ""]: RegExpMatchArray): Argument {
  const texts = [...written.matchAll(/"([^"]*)"/g)].map(([, inner = ""]) => text(inner));
  return { name, value: written.startsWith("{") ? list(texts) : text(written.slice(1, -1)) };
}

export const docAnnotations = (comment: string): Annotation[] =>
  [...(comment.startsWith("/**") ? comment.matchAll(ANNOTATION) : [])].map(([, name = "", written = ""]) => ({
    name,
    args: [...written.matchAll(ARGUMENT)].map(argumentOf),
  }));
