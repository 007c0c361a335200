// Code can build a name or a path from parts. Any name that such a part could make counts as used.
import type { Snapshot } from "../../index/snapshot.js";
import { captures, readSource } from "../../resolve/scans.js";
import { fileNameOf, folderOf, foldersAbove } from "../../workspace/paths.js";
import { PREFIX, splitsOf, SUFFIX } from "../accounting/built-names.js";

const LOADING_LINE =
  /^.*(?:import\(|import_module|__import__|require\(|require\.context|glob\w*[(<]|readdir|listdir|scandir|iter_modules|walk_packages|autoload|autodiscover|entities:|[\w>]\(__dirname\)).*$/gim;
/** The last folder that a loading line spells before a wildcard, a computed part or the end of the string. */
const FOLDER = /([\w-]+)(?=[/.](?:\*|\$?\{|%s|["'] ?\+)|\/?["'`] ?[,)]|\.__path__)/g;
const OWN_FOLDER =
  /__dirname|__path__|__file__|__name__|__package__|__DIR__|import\.meta\.(?:url|dirname)|["'`]\.\/?(?:\*|\$?\{|["'] ?[+,)])/;
/** A tool that reads all of the source, as a linter does, runs none of it. */
const WHOLE_SOURCE = /^(?:src|source|packages|frontend)$/;
/** A plain import, which the import graph has. */
const PLAIN = /(?:import|require)\(\s*["'][^"']*["']\s*\)/g;

/** A call of a member whose name is computed, as in `api[verb]()`, `getattr(api, verb)` or `$api->$verb()`. */
const COMPUTED_CALL = /[\w)]\[[a-zA-Z_$][^\n()]{0,80}\](?:\?\.|!)?\(|\bgetattr\([\w.()]+, *(?!["'])\w|->\{?\$\w+\}?\(/;

export class ComputedNames {
  private readonly prefixes = new Set<string>();
  private readonly suffixes = new Set<string>();
  private readonly folderNames = new Set<string>();
  private readonly folders = new Set<string>();
  private readonly callers = new Set<string>();

  constructor(private readonly files: Snapshot) {
    for (const { path, language, kind } of files.files) {
      const text = language && kind === "source" ? readSource(files, path) : "";
      if (COMPUTED_CALL.test(text)) this.callers.add(path);
      for (const prefix of captures(text, PREFIX)) this.prefixes.add(prefix);
      for (const suffix of captures(text, SUFFIX)) this.suffixes.add(suffix);
      for (const line of text.replace(PLAIN, "").match(LOADING_LINE) ?? []) {
        const names = captures(line, FOLDER);
        for (const name of names) if (!WHOLE_SOURCE.test(name)) this.folderNames.add(name);
        if (names.length === 0 && OWN_FOLDER.test(line)) this.folders.add(folderOf(path));
      }
    }
  }

  mayName(name: string): boolean {
    return splitsOf(name).some(([start, end]) => this.prefixes.has(start) || this.suffixes.has(end));
  }

  /** Whether a file that names the class calls a member by a computed name. */
  mayCallMemberOf(owner: string): boolean {
    return this.files.filesWithIdentifier(owner).some(({ path }) => this.callers.has(path));
  }

  mayLoad(path: string): boolean {
    return (
      this.folders.has(folderOf(path)) || foldersAbove(path).some((folder) => this.folderNames.has(fileNameOf(folder)))
    );
  }
}
