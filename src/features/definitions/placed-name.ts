// A definition that is given by its file: `shop/cart.py::total`, as pytest writes it, or `shop/cart.py:12`, as our replies do.
import { NavigatorError } from "../../errors.js";
import { symbolsOf } from "../../languages/symbols.js";
import type { FileSet } from "../../workspace/file-set.js";

const PLACED = /^(?:\.\/)?(?<file>[^\s:#]+\.\w+)(?::(?<line>\d+)(?:[-:]\d+)?|(?:::|[:#])(?<name>[\p{L}_$].*))$/u;

export interface PlacedName {
  readonly path: string;
  readonly symbol: string;
  readonly line?: number;
}

/** The file may be given by the end of its path. It is undefined for any other kind of name. */
export async function placedName(files: FileSet, wanted: string): Promise<PlacedName | undefined> {
  const { file, line, name } = PLACED.exec(wanted.trim())?.groups ?? {};
  if (!file) return undefined;
  const [only, another] = files.file(file)
    ? [{ path: file }]
    : files.files.filter(({ path }) => path.endsWith(`/${file}`));
  if (!only || another) return undefined;
  const { path } = only;
  if (name) return { path, symbol: name };
  const { symbols } = await symbolsOf(path, files.workspace.readText(path));
  const around = symbols.findLast(
    ({ local, range }) => !local && range.start <= Number(line) && Number(line) <= range.end,
  );
  if (!around)
    throw new NavigatorError(
      "SYMBOL_NOT_FOUND",
      `No definition holds line ${line} of ${path}. Use outline to list what it has.`,
    );
  return { path, symbol: around.qualifiedName, line: around.line };
}
