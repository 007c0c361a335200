// What a file shows on its own, with no import followed. It spares loading a project to learn the obvious.
import type { UnresolvedReason } from "../protocol.js";
import { mayBeUse } from "../reasons.js";
import { isVueFile } from "../sources.js";
import { doubtAbout, isName, tokensAt } from "./binding.js";
import { ts, type TS } from "./compiler.js";
import type { Config } from "./configs.js";
import type { Engine } from "./engine.js";
import { Project } from "./project.js";
import { wordsIn, type Site } from "./text-matches.js";

const { Variable, Function, Class, Interface, TypeAlias, TypeParameter, Enum, Alias } = ts.SymbolFlags;
const LEXICAL = Variable | Function | Class | Interface | TypeAlias | TypeParameter | Enum;

/** Whether nothing in another file can merge with this declaration, and it is no view of a property. */
function isSelfContained(declaration: TS.Declaration): boolean {
  if (ts.isBindingElement(declaration) || ts.isParameterPropertyDeclaration(declaration, declaration.parent))
    return false;
  if (ts.findAncestor(declaration.parent, ts.isFunctionLike)) return true;
  return ts.isExternalModule(declaration.getSourceFile()) && !ts.findAncestor(declaration, ts.isModuleDeclaration);
}

export class LoneFiles {
  private readonly project: Project;

  constructor(private readonly engine: Engine) {
    const options = { noResolve: true, noLib: true, types: [], allowJs: true, allowNonTsExtensions: true };
    const config: Config = {
      isInferred: false,
      folder: engine.root,
      options: { ...options, jsx: ts.JsxEmit.Preserve, module: ts.ModuleKind.ESNext },
      members: new Set(),
      references: [],
      layers: [],
      missingBases: [],
      notes: [],
    };
    this.project = new Project(engine, config);
  }

  /** Whether the name at this offset is a binding that never leaves its file. */
  isPrivate(file: string, offset: number): boolean {
    if (isVueFile(file)) return false;
    const [token] = tokensAt(this.engine, this.project.open([file]), file, offset);
    const declarations = token ? this.lexicalDeclarations(token) : [];
    if (!token || declarations.length === 0) return false;
    if (declarations.every(({ parent }) => ts.findAncestor(parent, ts.isFunctionLike))) return true;
    const tree = token.getSourceFile();
    const isExported = (node: TS.Declaration): boolean =>
      (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export) !== 0;
    const isInExport = ({ start }: { start: number }): boolean =>
      Boolean(ts.findAncestor(ts.getTouchingPropertyName(tree, start), isExportStatement));
    return (
      !tree.isDeclarationFile &&
      !declarations.some(isExported) &&
      ![...wordsIn(tree.text, token.getText())].some(isInExport)
    );
  }

  /**
   * The files none of whose matches can be a symbol that is declared elsewhere, each with its matches that are not
   * code. With `isPrivate`, that is all of them.
   */
  settle(
    sitesByFile: ReadonlyMap<string, readonly Site[]>,
    isPrivate: boolean,
  ): Map<string, Map<Site, UnresolvedReason>> {
    const { engine, project } = this;
    const settled = new Map<string, Map<Site, UnresolvedReason>>();
    project.open(sitesByFile.keys());
    for (const [file, sites] of sitesByFile) {
      const outsideCode = new Map<Site, UnresolvedReason>();
      const isForeign = (site: Site): boolean => {
        const tokens = tokensAt(engine, project, file, site.start);
        const isLocal = (token: TS.Node): boolean => this.lexicalDeclarations(token).length > 0;
        if (tokens.length > 0 && tokens.every(isLocal)) return true;
        // A string that is just the name may be a property's key.
        const isWholeToken = (token: TS.Node): boolean =>
          token.getWidth() <= site.end - site.start + 2 && token.getStart() <= site.start;
        if (!isPrivate && tokens.some(isWholeToken)) return false;
        const doubt = doubtAbout(engine, project, site);
        if (!isPrivate && doubt === "template-not-read") return false;
        if (doubt && !mayBeUse(doubt)) outsideCode.set(site, doubt);
        return true;
      };
      if (sites.every(isForeign)) settled.set(file, outsideCode);
    }
    return settled;
  }

  private lexicalDeclarations(token: TS.Node): readonly TS.Declaration[] {
    // Only a plain name: asking about a member would have the checker infer its receiver's type.
    const { parent } = token;
    if (!isName(token) || (ts.isPropertyAccessExpression(parent) && parent.name === token)) return [];
    const symbol = this.project.program.getTypeChecker().getSymbolAtLocation(token);
    const declarations = symbol && symbol.flags & LEXICAL && !(symbol.flags & Alias) ? (symbol.declarations ?? []) : [];
    return declarations.every(isSelfContained) ? declarations : [];
  }
}

const isExportStatement = (node: TS.Node): boolean => ts.isExportDeclaration(node) || ts.isExportAssignment(node);
