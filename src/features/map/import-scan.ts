// Guesses a file's imports from its lines and from file names alone. The map cannot afford a parse of each file.
import { posix } from "node:path";
import { groupBy } from "../../collections.js";
import { fileNameOf, folderOf } from "../../workspace/paths.js";
import { withoutExtension } from "../../workspace/paths.js";

const QUOTED_IMPORT =
  /(?:\b(?:from|import|require|require_relative|require_once)[ (]{1,2}["']|#[ \t]*include[ \t]*["<])([^"'>\s]{1,200})["'>]/g;
const DOTTED_IMPORT =
  /^[ \t]{0,16}(?:from[ \t]+([\w.]+)[ \t]+import[ \t]+(\w*)|(?:pub )?(?:import|use)(?: static)?[ \t]+([\w.:\\]+)(?![^\n]{0,200}["']))/gm;
const FOLDER_MODULE = /\/(?:index|__init__|mod)$/;
const OWN_PACKAGE = /^(?:crate|self|super|[@~]|[#$]\w*)$/;

const moduleOf = (path: string): string => withoutExtension(path).replace(FOLDER_MODULE, "");

function sharedPrefixLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

export class ImportScanner {
  private readonly byModule: Map<string, string[]>;
  private readonly byLastName: Map<string, string[]>;
  private readonly suffixMatches = new Map<string, string[]>();

  constructor(paths: readonly string[]) {
    this.byModule = groupBy(paths, moduleOf);
    this.byLastName = groupBy(paths, (path) => fileNameOf(moduleOf(path)));
  }

  importsOf(path: string, text: string): string[] {
    const quoted = [...text.matchAll(QUOTED_IMPORT)].map(([whole, specifier = ""]) =>
      this.resolveQuoted(path, specifier, whole),
    );
    const dotted = [...text.matchAll(DOTTED_IMPORT)].map(([, from, name, whole]) =>
      this.resolveDotted(path, whole ?? `${from}${from?.endsWith(".") ? "" : "."}${name}`),
    );
    return [...quoted, ...dotted].filter((target) => target !== undefined);
  }

  private resolveQuoted(importer: string, specifier: string, statement: string): string | undefined {
    const isInclude = statement.startsWith("#");
    const ending = isInclude ? fileNameOf(specifier) : "";
    if (specifier.startsWith(".") || isInclude || statement.startsWith("require_relative")) {
      const target = posix.join(folderOf(importer), specifier).replace(/\/$/, "");
      const files =
        this.byModule.get(target) ??
        this.byModule.get(moduleOf(target)) ??
        this.byModule.get(target === "." ? "index" : "");
      const beside = files?.find((file) => file.endsWith(ending));
      if (beside || !isInclude) return beside;
    }
    const parts = (isInclude ? moduleOf(specifier) : specifier).split("/");
    // A bare name is nearly always another package.
    if (parts.length === 1 && (!isInclude || statement.endsWith(">"))) return undefined;
    return this.nearest(
      importer,
      parts.filter((part) => !OWN_PACKAGE.test(part)),
      ending,
    );
  }

  /** The last parts of a dotted name may be symbols, so they are dropped until a file is left. */
  private resolveDotted(importer: string, name: string): string | undefined {
    const ups = /^\.*/.exec(name)?.[0].length ?? 0;
    const parts = name.split(/[.:\\]+/).filter((part) => part && !OWN_PACKAGE.test(part));
    const extension = posix.extname(importer);
    for (let length = parts.length; length >= Math.max(ups ? 0 : 1, parts.length - 2); length--) {
      const head = parts.slice(0, length);
      const found = ups
        ? this.byModule.get(posix.join(folderOf(importer), "../".repeat(ups - 1), ...head).replace(/\/$/, ""))?.[0]
        : (this.nearest(importer, head, extension) ??
          (name.includes("\\") && length > 1 ? this.nearest(importer, head.slice(1), extension) : undefined));
      if (
        found &&
        (ups || length > 1 || FOLDER_MODULE.test(withoutExtension(found)) || this.isLocal(importer, found, name))
      )
        return found;
    }
    return undefined;
  }

  /** A one-word import is more often the standard library's than a deep file of the same name. */
  private isLocal(importer: string, target: string, name: string): boolean {
    if (/^(?:crate|super|self)::/.test(name) || name.includes("\\")) return true;
    const folder = folderOf(target);
    return importer.startsWith(folder) && !this.byModule.has(folder);
  }

  private nearest(importer: string, parts: readonly string[], ending: string): string | undefined {
    const suffix = `/${parts.join("/")}`;
    let matches = this.suffixMatches.get(suffix + "\0" + ending);
    if (!matches) {
      const sameName = this.byLastName.get(parts.at(-1) ?? "") ?? [];
      matches = sameName
        .filter((path) => path.endsWith(ending) && `/${moduleOf(path)}`.endsWith(suffix))
        .sort((a, b) => a.length - b.length);
      this.suffixMatches.set(suffix + "\0" + ending, matches);
    }
    // The outermost match, unless another lies in the importer's own part of the tree.
    const closeness = (path: string): number => path.slice(0, sharedPrefixLength(path, importer)).split("/").length;
    return matches.reduce<string | undefined>(
      (best, path) => (!best || closeness(path) > closeness(best) + 1 ? path : best),
      undefined,
    );
  }
}
