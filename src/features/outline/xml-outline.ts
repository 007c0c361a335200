// The elements of an XML file, as the sections of a document.
import { positionsIn } from "../../syntax/positions.js";
import { sectionAt, type Section } from "./sections.js";

/** Deeper elements are listed only when they have a name. */
const MAX_PLAIN_LEVEL = 3;

/** An unclosed comment runs to the end, and a tag stops at the next `<`, so no text is scanned twice. */
const MARKUP =
  /<!--[^]*?(?:-->|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)|<(\/?)([\p{L}_][\p{L}\p{N}_:.-]*)(?=[\s/>])((?:"[^"<]*"|'[^'<]*'|[^"'<>])*)>/gu;
const NAMING_ATTRIBUTE = /\s(?:\w+:)?(?:id|name|key|include)\s*=\s*(?:"([^"]+)"|'([^']+)')/i;
const NAMING_CHILD = /^(?:artifactId|id|name|key|\w+-name)$/;

interface Element {
  readonly tag: string;
  readonly level: number;
  readonly start: number;
  readonly contentStart: number;
  name?: string;
  end?: number;
}

export const isXml = (path: string, text: string): boolean =>
  /\.(?:xml|xsd|xslt?|wsdl|xaml|plist|props|targets|resx|[a-z]+proj)$/i.test(path) || text.startsWith("<?xml");

function elementsOf(text: string): Element[] {
  const elements: Element[] = [];
  const open: Element[] = [];
  for (const { 0: whole, 1: slash, 2: tag, 3: attributes = "", index } of text.matchAll(MARKUP)) {
    if (tag === undefined) continue;
    const end = index + whole.length;
    if (!slash) {
      const [, double, single] = NAMING_ATTRIBUTE.exec(attributes) ?? [];
      const element: Element = { tag, level: open.length + 1, start: index, contentStart: end, name: double ?? single };
      elements.push(element);
      if (attributes.endsWith("/")) element.end = end;
      else open.push(element);
    } else if (open.at(-1)?.tag === tag) {
      const element = open.pop()!;
      element.end = end;
      const parent = open.at(-1);
      if (parent && NAMING_CHILD.test(tag))
        parent.name ??= /^[^<\n]+$/.exec(text.slice(element.contentStart, index))?.[0];
    }
  }
  return elements;
}

/** Each is its tag and its name, as in `plugin maven-jar-plugin`. One that is never closed runs to the end. */
export function sectionsOfXml(text: string): Section[] {
  const positionOf = positionsIn(text);
  const textEnd = text.trimEnd().length;
  return elementsOf(text).flatMap(({ tag, name, level, start, end = textEnd }) => {
    const range = { start: positionOf(start).line, end: positionOf(end - 1).line };
    const isListed = range.end > range.start ? name || level <= MAX_PLAIN_LEVEL : name && level <= MAX_PLAIN_LEVEL;
    return isListed ? [sectionAt(name ? `${tag} ${name}` : tag, level, range)] : [];
  });
}
