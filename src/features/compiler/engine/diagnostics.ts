import { isBuiltin } from "node:module";
import { compareText } from "../../../text/order.js";
import { hashText } from "../file-record.js";
import type { Diagnostic, FileDiagnostics } from "../protocol.js";
import { isDeclarationFile, isVueFile } from "../sources.js";
import { ts, type TS } from "./compiler.js";
import { textOf } from "./configs.js";
import type { Document } from "./document.js";
import type { Engine } from "./engine.js";
import { packageNameOf } from "./packages.js";
import type { Project } from "./project.js";

const MODULE_NOT_FOUND = [2307, 2792, 2882];
const TYPES_NOT_FOUND = 2688;
const SEVERITIES: Record<TS.DiagnosticCategory, Diagnostic["severity"]> = {
  [ts.DiagnosticCategory.Error]: "error",
  [ts.DiagnosticCategory.Warning]: "warning",
  [ts.DiagnosticCategory.Suggestion]: "information",
  [ts.DiagnosticCategory.Message]: "information",
};

const typesPackageOf = (name: string): string => `@types/${name.replace(/^@(.*)\//, "$1__")}`;

const quotedIn = (diagnostic: TS.Diagnostic): string => /'(.*?)'/.exec(textOf(diagnostic))?.[1] ?? "";

/** Packages that the project asks for and that are not installed. Without them, types silently become `any`. */
function absentPackages(engine: Engine, project: Project, file: string, found: readonly TS.Diagnostic[]): string[] {
  const { packages } = engine;
  const checker = project.program.getTypeChecker();
  const absent = new Set(project.config.missingBases);
  const consider = (importer: string, name: string | undefined): void => {
    if (name && packages.declaredVersion(importer, name) && !packages.isInstalled(importer, name)) absent.add(name);
  };

  const reached = new Set([project.program.getSourceFile(file)]);
  for (const tree of reached) {
    if (!tree || tree.fileName.includes("/node_modules/")) continue;
    if (isVueFile(tree.fileName) && !packages.isInstalled(tree.fileName, "vue")) absent.add("vue");
    for (const specifier of (tree as { imports?: readonly TS.StringLiteralLike[] }).imports ?? []) {
      const declaration = specifier.pos < 0 ? undefined : checker.getSymbolAtLocation(specifier)?.declarations?.[0];
      if (declaration) {
        if (ts.isSourceFile(declaration)) reached.add(declaration);
        continue;
      }
      const name = isBuiltin(specifier.text) ? "node" : packageNameOf(specifier.text);
      if (engine.packages.entryFiles(specifier.text, tree.fileName).length > 0) continue;
      consider(tree.fileName, name);
      consider(tree.fileName, name && typesPackageOf(name));
    }
  }
  for (const problem of project.program.getOptionsDiagnostics()) {
    if (problem.code !== TYPES_NOT_FOUND) continue;
    const name = packageNameOf(quotedIn(problem)) ?? quotedIn(problem);
    const isFromTypes = name === "node" || packages.declaredVersion(file, typesPackageOf(name));
    absent.add(isFromTypes ? typesPackageOf(name) : name);
  }
  for (const problem of found) consider(file, /--save-dev (@types\/[\w-]+)/.exec(textOf(problem))?.[1]);
  return [...absent].sort(compareText);
}

/** The compiler skips some files without saying so, which would look like a clean result. */
function whyUnchecked(project: Project, document: Document): string | undefined {
  const { options } = project.config;
  const tree = project.program.getSourceFile(document.file);
  const directive = (tree as { checkJsDirective?: { enabled: boolean } } | undefined)?.checkJsDirective;
  const isJavaScript = Boolean(tree && tree.flags & ts.NodeFlags.JavaScriptFile);
  if (directive?.enabled === false) return "It has @ts-nocheck. Remove that to have its types checked.";
  if (options.noCheck) return "Its config sets noCheck. Remove that to have its types checked.";
  if (isJavaScript && !options.checkJs && !directive)
    return "Set checkJs or add // @ts-check to have its types checked.";
  if (isDeclarationFile(document.file) && options.skipLibCheck)
    return "skipLibCheck skips it. Turn that off to check it.";
  const omitted = document.translation?.omitted;
  return omitted && `The compiler cannot read ${omitted}. Only HTML templates are checked.`;
}

function doubtOf(
  absent: readonly string[],
  unchecked: string | undefined,
  hasErrors: boolean,
): FileDiagnostics["doubt"] {
  if (absent.length > 0) {
    const message = `Not installed: ${absent.join(", ")}. Install the project's dependencies, then ask again.`;
    return { reason: "missing-dependencies", message };
  }
  // An error that was found is real even where more could have been.
  if (!unchecked || hasErrors) return undefined;
  return { reason: "types-not-checked", message: `The file was not fully checked. ${unchecked}` };
}

export function diagnose(engine: Engine, { file }: { file: string }): FileDiagnostics {
  const document = engine.document(file);
  const project = engine.projectOf(file);
  // Any import of the project may declare a global, and a missing one would show as a false error.
  if (!project.config.isInferred) project.open(project.allFiles());
  const { service } = project;
  const found = [...service.getSyntacticDiagnostics(file), ...service.getSemanticDiagnostics(file)];

  const fromCompiler = found.flatMap((problem) => {
    const span = document.toSource({ start: problem.start ?? 0, length: problem.length ?? 0 }, problem.code);
    const { category, code } = problem;
    return span ? [{ ...span, severity: SEVERITIES[category], code, message: textOf(problem) }] : [];
  });
  const fromTemplate = (document.translation?.errors ?? []).map((error) => ({
    ...error,
    severity: "error" as const,
    code: "vue",
  }));
  const items = [...fromCompiler, ...fromTemplate]
    .sort((a, b) => a.start - b.start)
    .map(({ severity, code, message, ...span }) => ({ severity, code, message, range: document.rangeOf(span) }));

  const absent = absentPackages(engine, project, file, found);
  // No manifest asks for these, so the error stands: installing would not help.
  const undeclared = found
    .filter(({ code }) => MODULE_NOT_FOUND.includes(code))
    .flatMap((problem) => packageNameOf(quotedIn(problem)) ?? [])
    .filter((name) => !engine.packages.isInstalled(file, name));
  const hasErrors = items.some(({ severity }) => severity === "error");
  return {
    items: [...new Map(items.map((item) => [JSON.stringify(item), item])).values()],
    contentHash: hashText(document.text),
    missingDependencies: [...new Set([...absent, ...undeclared])],
    doubt: doubtOf(absent, whyUnchecked(project, document), hasErrors),
    project: project.facts,
  };
}
