// From what a user wrote to the file that defines the symbol.
import { NavigatorError } from "../../errors.js";
import { describeChoices, preferredSymbols, type SymbolPlace, type TraceTarget } from "../../graph/places.js";
import type { Snapshot } from "../../index/snapshot.js";
import { TRACED_LANGUAGES } from "../../languages/call-rules.js";
import { baseNameOf } from "../../syntax/names.js";
import { symbolsOf } from "../../syntax/symbols.js";
import { isInScope } from "../../workspace/workspace.js";
import { languagesFor } from "../language-filter.js";
import type { TargetInput } from "./parameters.js";

/** Beyond this many files, parsing them all to find one definition costs more than asking for its path. */
const MAX_SEARCHED_FILES = 150;

async function findDefiningFile(files: Snapshot, folder: string, input: TargetInput): Promise<string> {
  const { symbol: wanted, line } = input;
  const languages = languagesFor(input) ?? TRACED_LANGUAGES;
  const paths = files
    .filesWithIdentifier(baseNameOf(wanted))
    .flatMap(({ path, language }) =>
      language && languages.includes(language) && isInScope(path, folder) ? [path] : [],
    );
  if (paths.length > MAX_SEARCHED_FILES) {
    throw new NavigatorError(
      "INVALID_INPUT",
      `"${wanted}" occurs in ${paths.length} files. Give the path of the one that defines it, which find-symbol (code.find_symbol) finds.`,
    );
  }
  const places: SymbolPlace[] = [];
  for (const path of paths) {
    const { symbols } = await symbolsOf(path, files.workspace.tryReadText(path) ?? "");
    places.push(...symbols.map((symbol) => ({ path, symbol })));
  }
  const choices = preferredSymbols(places, wanted, line);
  const [first] = choices;
  if (first && choices.every(({ path }) => path === first.path)) return first.path;
  if (first) {
    throw new NavigatorError(
      "INVALID_INPUT",
      `"${wanted}" is ambiguous. Give the path of one: ${describeChoices(choices)}.`,
    );
  }
  const next = files.partial ?? "Look for near names with symbol (navigator_symbol_context).";
  throw new NavigatorError("SYMBOL_NOT_FOUND", `No symbol "${wanted}" in ${folder || "this repository"}. ${next}`);
}

export async function targetOf(files: Snapshot, input: TargetInput): Promise<TraceTarget> {
  const { symbol, line, path: given = "." } = input;
  // On a command line the two come in either order.
  if (input.path && files.file(symbol) && !files.file(given)) return { path: symbol, symbol: given, line };
  const { path, type } = files.workspace.resolve(given);
  if (type === "directory") return { path: await findDefiningFile(files, path, input), symbol, line };
  const [languages, language] = [languagesFor(input), files.file(path)?.language];
  if (languages && language && !languages.includes(language)) {
    throw new NavigatorError("INVALID_INPUT", `"${path}" is ${language}. Leave language and framework out.`);
  }
  return { path, symbol, line };
}
