import { posix } from "node:path";
import { groupBy } from "../../../collections.js";
import type { AnswerOf, FilePosition, Location, NamedLocation, QueryOf, Range } from "../protocol.js";
import { declarationsOf, tokensAt } from "./binding.js";
import { ts } from "./compiler.js";
import type { Engine } from "./engine.js";
import type { Project } from "./project.js";
import { matchesOf } from "./text-matches.js";

const FILE_START = { start: 0, end: 0 };

export function definitionsIn(engine: Engine, project: Project, file: string, offset: number): NamedLocation[] {
  const found = new Map<string, NamedLocation>();
  const offsets = engine.document(file).toCompiled(offset);
  for (const definition of offsets.flatMap((at) => project.service.getDefinitionAtPosition(file, at) ?? [])) {
    const { fileName, textSpan, name, kind, containerName } = definition;
    const document = engine.findDocument(fileName);
    // For an import that does not resolve, the compiler offers the import itself.
    if (!document || (kind === ts.ScriptElementKind.alias && !resolves(engine, project, file, offset))) continue;
    const span = document.toSource(textSpan);
    if (!span && fileName === file) continue;
    const shownName = name === "__constructor" ? "constructor" : name;
    // A component is declared by its file as a whole.
    const identity = span ? { name: shownName, kind } : { name: posix.basename(fileName, ".vue"), kind: "component" };
    const isNamedContainer = span && containerName && !/^["']|^__/.test(containerName);
    const location = {
      ...identity,
      ...(isNamedContainer && { container: containerName }),
      ...document.locate(span ?? FILE_START),
    };
    found.set(`${span?.start}:${fileName}`, location);
  }
  return [...found.values()];
}

const resolves = (engine: Engine, project: Project, file: string, offset: number): boolean =>
  tokensAt(engine, project, file, offset).some((token) => declarationsOf(project, token).length > 0);

export function quickInfoIn(
  engine: Engine,
  project: Project,
  file: string,
  offset: number,
): { type?: string; documentation?: string; range?: Range } {
  const document = engine.document(file);
  for (const at of document.toCompiled(offset)) {
    const info = project.service.getQuickInfoAtPosition(file, at);
    if (!info) continue;
    const tags = (info.tags ?? []).map(({ name, text }) => `@${name} ${ts.displayPartsToString(text)}`.trim());
    const span = document.toSource(info.textSpan);
    return {
      type: ts.displayPartsToString(info.displayParts),
      documentation: [ts.displayPartsToString(info.documentation), ...tags].filter(Boolean).join("\n") || undefined,
      range: span && document.rangeOf(span),
    };
  }
  return {};
}

export function definitionAt(engine: Engine, position: FilePosition): AnswerOf<"definition"> {
  const offset = engine.document(position.file).offsetAt(position);
  const project = engine.projectOf(position.file);
  return { definitions: definitionsIn(engine, project, position.file, offset), project: project.facts };
}

export function hoverAt(engine: Engine, position: FilePosition): AnswerOf<"hover"> {
  const offset = engine.document(position.file).offsetAt(position);
  const project = engine.projectOf(position.file);
  return { ...quickInfoIn(engine, project, position.file, offset), project: project.facts };
}

/** Where a name leads into one of `files` although none declares it, as a default export's name does. */
export function usesResolvingTo(engine: Engine, { name, files }: QueryOf<"usesResolvingTo">): Location[] {
  const byConfig = groupBy(matchesOf(engine, name), ({ file }) => engine.configs.ownerOf(file));
  return [...byConfig].flatMap(([config, sites]) => {
    if (config.fault) return [];
    const project = engine.project(config).open(sites.map(({ file }) => file));
    return sites
      .filter(({ file, start }) => definitionsIn(engine, project, file, start).some((to) => files.includes(to.file)))
      .map((site) => engine.document(site.file).locate(site));
  });
}
