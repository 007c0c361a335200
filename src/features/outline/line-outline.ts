// The sections of formats in which the start of a line says what follows: makefiles, INI and properties.
import { splitLines } from "../../text/lines.js";
import { sectionAt, type Section } from "./sections.js";

interface LineFormat {
  readonly files: RegExp;
  /** Its first group is the name. */
  readonly opener: RegExp;
  /** Whether a line belongs to the entry above it. */
  readonly continues: (line: string, above: string) => boolean;
}

const FORMATS: readonly LineFormat[] = [
  {
    files: /(?:^|\/)(?:GNUm|[Mm])akefile(?:\.\w+)?$|\.mk$/,
    opener: /^(?!\.[A-Z_]+ *:|\$\(\w+ )([^\s#:=][^#:=]*)::?(?![:=])/,
    continues: (line, above) => /^(?:\t|#|$|ifn?(?:eq|def)\b|else\b|endif\b)/.test(line) || above.endsWith("\\"),
  },
  {
    files: /\.(?:ini|cfg|editorconfig|service|desktop)$/i,
    opener: /^\[(.+)\]\s*$/,
    continues: (line) => line[0] !== "[",
  },
  { files: /\.properties$/i, opener: /^([^\s#!=:]+)\s*[=:]/, continues: (_line, above) => above.endsWith("\\") },
];

/** It may stand inside an entry, but never ends one. */
const FILLER = /^(?:\s*$|[#;]|ifn?(?:eq|def) )/;

/** Undefined for a file in none of these formats. */
export function sectionsOfLines(path: string, text: string): Section[] | undefined {
  const format = FORMATS.find(({ files }) => files.test(path));
  if (!format) return undefined;
  const lines = splitLines(text);
  const sections: Section[] = [];
  let open: { start: number; end: number } | undefined;
  for (const [at, line] of lines.entries()) {
    const above = lines[at - 1] ?? "";
    if (open && format.continues(line, above)) {
      if (!FILLER.test(line)) open.end = at + 1;
      continue;
    }
    const name = above.endsWith("\\") ? undefined : format.opener.exec(line)?.[1];
    open = undefined;
    if (name) sections.push(sectionAt(name.trim(), 1, (open = { start: at + 1, end: at + 1 })));
  }
  return sections;
}
