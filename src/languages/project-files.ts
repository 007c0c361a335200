// The repository as a build tool sees it: with its symlinks, and with the manifests that git ignores.
import { once } from "../memoise.js";
import { asFields, type Fields } from "../text/values.js";
import type { FileSet } from "../workspace/file-set.js";
import { foldersAbove, joinPath } from "../workspace/paths.js";
import { fileScan } from "../resolve/scans.js";

/** Reads the manifest at a path. Undefined where there is none. */
export type ManifestReader = (project: ProjectFiles, path: string) => Fields | undefined;

/** A manifest that does not parse declares nothing. */
export function manifestReader(parse: (text: string) => unknown): ManifestReader {
  const read = (text: string): Fields => {
    try {
      return asFields(parse(text));
    } catch {
      return {};
    }
  };
  const readIndexed = fileScan(read);
  return (project, path) => {
    if (project.files.file(path)) return readIndexed(project.files, path);
    const text = project.unindexedText(path);
    return text === undefined ? undefined : read(text);
  };
}

export class ProjectFiles {
  /** Each answer that the index does not watch, with the way to get it again. */
  private readonly answers = new Map<string, { answer: string | undefined; ask: () => string | undefined }>();
  private readonly skipped = once(() => new Map(this.files.skipped.map(({ path, reason }) => [path, reason])));
  private readonly hasLinks = once(() => this.files.skipped.some(({ reason }) => reason === "symlink"));

  constructor(readonly files: FileSet) {}

  isStale(): boolean {
    return [...this.answers.values()].some(({ answer, ask }) => ask() !== answer);
  }

  /** The indexed file that `path` leads to, through any symlinks and with either form of an accent. */
  file(path: string): string | undefined {
    const real = this.throughLinks(path);
    const { files } = this;
    if (files.file(real)) return real;
    return /^[ -~]*$/.test(real)
      ? undefined
      : (files.file(real.normalize()) ?? files.file(real.normalize("NFD")))?.path;
  }

  /** `path`, with the symlink on its way followed, if there is one and it stays inside the root. */
  throughLinks(path: string): string {
    if (!this.hasLinks()) return path;
    const link = [path, ...foldersAbove(path)].find((each) => this.skipped().get(each) === "symlink");
    const target = link && this.realPath(link);
    return link && target !== undefined ? this.throughLinks(joinPath(target, path.slice(link.length))) : path;
  }

  /** Where a file or folder that the walk passed over really is. Undefined if it is absent, or outside the root. */
  realPath(path: string): string | undefined {
    return this.watch(`real ${path}`, path, () => {
      try {
        return this.files.workspace.resolve(path).path;
      } catch {
        return undefined;
      }
    });
  }

  unindexedText(path: string): string | undefined {
    return this.watch(`text ${path}`, path, () => this.files.workspace.tryReadText(path));
  }

  private watch(key: string, path: string, ask: () => string | undefined): string | undefined {
    if (![path, ...foldersAbove(path)].some((each) => this.skipped().has(each))) return undefined;
    if (!this.answers.has(key)) this.answers.set(key, { answer: ask(), ask });
    return this.answers.get(key)!.answer;
  }
}
