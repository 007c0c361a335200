// From what a user wrote to the file that defines the symbol.
import { preferring } from "../../collections.js";
import { NavigatorError } from "../../errors.js";
import type { Snapshot } from "../../index/snapshot.js";
import { loadFamily, TRACED_LANGUAGES } from "../../languages/catalog.js";
import { symbolsOf } from "../../languages/symbols.js";
import { baseNameOf, matchesSymbolName } from "../../syntax/names.js";
import { wholeSignatureOf, type CodeSymbol } from "../../syntax/symbol.js";
import { isInScope, nearestTo } from "../../workspace/paths.js";
import { unreadNotes } from "../../workspace/unread.js";
import { isSource, languagesFor } from "../language-filter.js";
import { findClosest, suggest, toClosestName } from "../definitions/closest-names.js";
import { findDefinitions, type DefinitionRequest } from "../definitions/definitions.js";
import { exactName } from "../definitions/name-query.js";
import { placedName } from "../definitions/placed-name.js";
import { describeChoices, describePassedOver, preferredSymbols, type TraceTarget } from "./choices.js";
import { sharedContract } from "./contract.js";
import { inheritedMembers } from "./inherited.js";
import type { SymbolPlace } from "./places.js";
import type { TargetInput } from "./request.js";

/** More namesakes than this are not listed, so the search need not go on. */
const ENOUGH_CHOICES = 20;

/** The definitions that a name may mean. It throws, with the closest names, where there is none. */
export async function placesNamed(
  files: Snapshot,
  folder: string,
  input: TargetInput,
  signal: AbortSignal,
): Promise<{ places: SymbolPlace[]; gaps: readonly string[] }> {
  const { symbol: wanted } = input;
  const languages = languagesFor(input) ?? TRACED_LANGUAGES;
  const acceptsFile: DefinitionRequest["acceptsFile"] = ({ path, language }) =>
    languages.some((id) => id === language) && isInScope(path, folder);
  const { found, gaps } = await findDefinitions(files, {
    name: exactName(wanted),
    limit: ENOUGH_CHOICES,
    isTraced: true,
    acceptsFile,
    signal,
  });
  const places = found.map(({ file, symbol }) => ({ path: file.path, symbol }));

  if (places.length === 0)
    places.push(...(await inheritedMembers(files, wanted, { limit: ENOUGH_CHOICES, acceptsFile, signal })));
  if (places.length > 0) return { places, gaps };
  const isAsked: DefinitionRequest["acceptsFile"] = ({ path }) => isInScope(path, folder);
  const elsewhere = await findDefinitions(files, { name: exactName(wanted), limit: 1, acceptsFile: isAsked, signal });
  if (elsewhere.found[0]) {
    const { file, symbol } = elsewhere.found[0];
    const next = TRACED_LANGUAGES.includes(file.language ?? "")
      ? "Leave language and framework out."
      : `Calls are traced in ${TRACED_LANGUAGES.join(", ")}. List its uses with symbol (navigator_symbol_context).`;
    throw new NavigatorError(
      "UNSUPPORTED_FILE",
      `"${wanted}" is ${file.language}, at ${file.path}:${symbol.line}. ${next}`,
    );
  }
  const near = suggest((await findClosest(files, wanted, { acceptsFile, signal })).map(toClosestName));
  const unread = unreadNotes(files, { name: baseNameOf(wanted), scopes: [folder], isEmpty: true, concerns: isSource });
  const next = [
    near.trim(),
    (!near || files.filesWithIdentifier(baseNameOf(wanted)).length > 0) &&
      `For a name that is no definition, use symbol (navigator_symbol_context).`,
    ...gaps,
    ...unread,
  ];
  throw new NavigatorError(
    "SYMBOL_NOT_FOUND",
    `No symbol "${wanted}" in ${folder || "this repository"}. ${next.filter(Boolean).join(" ")}`,
  );
}

async function findTarget(
  files: Snapshot,
  folder: string,
  input: TargetInput,
  signal: AbortSignal,
): Promise<TraceTarget> {
  const { symbol: wanted, line } = input;
  const { places, gaps } = await placesNamed(files, folder, input, signal);
  // In `http.get`, the qualifier is a module, and no part of the symbol's own name.
  const name = places.some(({ symbol }) => matchesSymbolName(symbol, wanted))
    ? wanted
    : (places[0]?.symbol.qualifiedName ?? wanted);
  const choices = preferredSymbols(places, name, line);
  const [first] = choices;
  if (first && choices.every(({ path }) => path === first.path)) {
    const doubt = gaps[0] && `"${wanted}" may have other definitions than this one. ${gaps.join(" ")}`;
    return {
      path: first.path,
      symbol: name,
      line,
      doubt,
      passedOver: line === undefined ? describePassedOver(places, first) : undefined,
    };
  }
  const contract = gaps.length === 0 ? await sharedContract(files, choices, signal) : undefined;
  if (contract) return { path: contract.path, symbol: contract.symbol.qualifiedName, line };
  if (!first)
    throw new NavigatorError(
      "SYMBOL_NOT_FOUND",
      `No symbol "${wanted}" at line ${line}. Closest: ${describeChoices(places)}.`,
    );
  const doubt = gaps.length === 0 ? "is ambiguous" : "may have more definitions";
  throw new NavigatorError("INVALID_INPUT", `"${wanted}" ${doubt}. Give the path of one: ${describeChoices(choices)}.`);
}

/** The first word of each parameter, which a prototype and its definition share. */
const parameterTypesOf = (symbol: CodeSymbol): string | undefined =>
  wholeSignatureOf(symbol)
    .match(/(?<=[(,] ?)(?:const )?[\w:]+|\) const\b/g)
    ?.join();

/** A prototype stands for its definition, which is most often in another file. */
async function definitionBehind(
  files: Snapshot,
  { path, symbol: wanted, line }: TraceTarget,
  signal: AbortSignal,
): Promise<TraceTarget | undefined> {
  if (!(await loadFamily(files.file(path)?.language))?.hasPrototypes) return undefined;
  const { symbols } = await symbolsOf(path, files.workspace.readText(path));
  const [named, overload] = preferredSymbols(
    symbols.map((symbol) => ({ path, symbol })),
    wanted,
    line,
  );
  if (!named?.symbol.isPrototype) return undefined;
  const { name, qualifiedName, kind } = named.symbol;
  const symbol = kind === "function" ? name : qualifiedName.split(".").slice(-2).join(".");
  const { places } = await placesNamed(files, "", { symbol }, signal);
  const fitting = [
    (each: CodeSymbol): boolean => !each.isPrototype,
    (each: CodeSymbol): boolean => each.qualifiedName === qualifiedName,
    (each: CodeSymbol): boolean => overload !== undefined || parameterTypesOf(each) === parameterTypesOf(named.symbol),
  ].reduce<readonly SymbolPlace[]>((all, fits) => preferring(all, (place) => fits(place.symbol)), places);
  const [first, ...others] = nearestTo(path, fitting, (place) => place.path);
  // What the repository only declares is a library's.
  if (first?.symbol.isPrototype) return undefined;
  if (!first || others.some((other) => other.path !== first.path)) return findTarget(files, "", { symbol }, signal);
  return { path: first.path, symbol, line: others.length === 0 ? first.symbol.line : undefined };
}

export async function targetOf(files: Snapshot, input: TargetInput, signal: AbortSignal): Promise<TraceTarget> {
  const placed = await placedName(files, input.symbol);
  if (placed) return targetOf(files, { ...input, ...placed }, signal);
  const { symbol, line, path: given = "." } = input;
  // On a command line the two come in either order.
  if (input.path && files.file(symbol) && !files.file(given)) return { path: symbol, symbol: given, line };
  const { path, type } = files.workspace.resolve(given);
  if (type === "directory") return findTarget(files, path, input, signal);
  const [languages, language] = [languagesFor(input), files.file(path)?.language];
  if (languages && language && !languages.includes(language)) {
    throw new NavigatorError("INVALID_INPUT", `"${path}" is ${language}. Leave language and framework out.`);
  }
  return (await definitionBehind(files, { path, symbol, line }, signal)) ?? { path, symbol, line };
}
