// What the compiler makes of one place in a file.
import type { UnresolvedReason } from "../protocol.js";
import { ts, type TS } from "./compiler.js";
import type { Engine } from "./engine.js";
import type { Project } from "./project.js";
import type { Site } from "./text-matches.js";

/** The tokens at a source offset. A template may be translated into several uses of one name. */
export function tokensAt(engine: Engine, project: Project, file: string, offset: number): TS.Node[] {
  const tree = project.program.getSourceFile(file);
  if (!tree) return [];
  // The checker sets each node's parent as it starts.
  project.program.getTypeChecker();
  return engine
    .document(file)
    .toCompiled(offset)
    .map((at) => ts.getTouchingPropertyName(tree, at));
}

/** The declarations behind a token, past any import. */
export function declarationsOf(project: Project, token: TS.Node): readonly TS.Declaration[] {
  const checker = project.program.getTypeChecker();
  const symbol = checker.getSymbolAtLocation(token);
  const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  return target?.declarations ?? [];
}

export const isName = (token: TS.Node): token is TS.MemberName => ts.isMemberName(token);

const isModuleSpecifier = ({ parent }: TS.Node): boolean =>
  ts.isImportDeclaration(parent) || ts.isExportDeclaration(parent);

function doubtAboutToken(project: Project, token: TS.Node): UnresolvedReason | undefined {
  const checker = project.program.getTypeChecker();
  const symbol = checker.getSymbolAtLocation(token);
  const declarations = declarationsOf(project, token);
  if (!isName(token)) {
    // A string names a symbol in `record["key"]`; in an import it is a path.
    const [declaration] = declarations;
    const isPath = declaration ? ts.isSourceFile(declaration) : isModuleSpecifier(token);
    if (isPath) return "in-string-or-text";
    return declaration ? undefined : "string-may-be-a-key";
  }
  const { parent } = token;
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent)) {
    // `const { name } = untyped` declares a variable, but may also read the symbol.
    const readsProperty = (parent.propertyName ?? parent.name) === token && !parent.dotDotDotToken;
    if (readsProperty && checker.getTypeAtLocation(parent.parent).flags & ts.TypeFlags.Any) {
      return "receiver-has-no-known-type";
    }
  }
  if (declarations.length > 0) return undefined;
  const isImport = ts.isImportSpecifier(parent) || ts.isExportSpecifier(parent);
  if (isImport || (symbol && symbol.flags & ts.SymbolFlags.Alias)) return "import-not-resolved";
  if (symbol && !checker.isUnknownSymbol(symbol) && !(symbol.flags & ts.SymbolFlags.TypeAlias)) return undefined;
  const isMember = ts.isPropertyAccessExpression(parent) && parent.name === token;
  return isMember || ts.isQualifiedName(parent) ? "receiver-has-no-known-type" : "no-definition";
}

/** Why the compiler cannot say what a text match names, or undefined where it names some symbol. */
export function doubtAbout(engine: Engine, project: Project, site: Site): UnresolvedReason | undefined {
  const document = engine.document(site.file);
  if (document.translation?.omitted && document.isInTemplate(site)) return "template-not-read";
  const doubts = tokensAt(engine, project, site.file, site.start).map((token) => {
    const start = token.getStart();
    const span = document.toSource({ start, length: token.end - start });
    const isWholeToken = span !== undefined && span.start >= site.start - 1 && span.end <= site.end + 1;
    if (isWholeToken && (isName(token) || ts.isStringLiteralLike(token))) return doubtAboutToken(project, token);
    // A keyword that is spelled like the name, such as `type` or `string`, is not the symbol.
    if (isWholeToken && token.kind >= ts.SyntaxKind.FirstKeyword && token.kind <= ts.SyntaxKind.LastKeyword) return;
    const isText = ts.isLiteralExpression(token) || ts.isTemplateLiteralToken(token) || ts.isJsxText(token);
    return isText || (isName(token) && !isInDocComment(token)) ? "in-string-or-text" : "in-comment";
  });
  return doubts.length === 0 ? "in-string-or-text" : doubts.includes(undefined) ? undefined : doubts[0];
}

const isInDocComment = (token: TS.Node): boolean => ts.findAncestor(token, ts.isJSDoc) !== undefined;
