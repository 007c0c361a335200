// Valid JavaScript and TypeScript that their grammars do not know.
import type { Node } from "../../syntax/tree.js";
import { blank } from "../../syntax/nodes.js";
import { asName, padded, respelt, type Respelling } from "../../syntax/respelling.js";

const asOneName = (text: string): string => "_".repeat(text.length);

const RESPELLINGS: readonly Respelling[] = [
  // Marks that say nothing of a name: variance, `export type *`, `import defer`, `static accessor`.
  [/\b(?:in out|out|in)(?= \w+(?: extends| =|[,>\n]))(?<=(?:[<,]|\*\/)\s{0,40}(?:in out|out|in))/g, blank],
  [/(?<=\bexport )type(?= \*)|(?<=\bimport )(?:defer(?= \*)|source(?= \w+ from)|type(?= \w+ = ))/g, blank],
  [
    /(?<=\b(?:static|abstract) )accessor(?= [#\w])|(?<=\babstract )override(?= readonly)|\bstatic(?= (?:readonly )?\[\w+:)/g,
    blank,
  ],
  [/(?<=\bfrom ["'][^"'\n]{1,200}["'] )(?:with|assert) \{[^{}]{0,200}\}/g, blank],
  [/(?<=\bfor (?:await )?\()(?:await )?using(?= [\w$]+ of )/g, padded("const")],
  // The type arguments of a tagged template.
  [/(?<=[\w)])<[\w &]{0,80}\{(?:[^{}`]|\{[^{}`]*\}){0,1000}\}[\w\s&]{0,80}>(?=`)/g, blank],
  // A module's type, where more of a type follows it.
  [/\bimport\([^()\n]*\)(?=(?:\.\w+)*\s*(?:>\(|\[\])|(?:\.\w+)+<)|(?<=\bkeyof )import\([^()\n]*\)/g, asOneName],
  // Names that are taken for keywords.
  [/\b(?:abstract|accessor)(?=\??:| (?:\?\?|\|\||&&)?= )|\busing\b(?! [\w$]+(?::| =))|\bunique\b(?! symbol)/g, asName],
  [/(?<=[([,] ?)(?:any|boolean|number|object|readonly|string|symbol)(?=\??:|\) =>)/g, asName],
  [/(?<=[{,]\s{0,40})type(?=\s{0,40}[,}])|(?<=\btypeof )import(?=\.meta)/g, asName],
  [/^[ \t]*(?:in|instanceof)(?=[\d_$]|\??:)/gm, (start) => start.replace("i", "_")],
];

/** TypeScript's grammar takes this declaration for an assignment, and this type argument for two comparisons. */
export const MISREAD: readonly Respelling[] = [
  [/\b(?:await )?using(?= [\w$]+(?::| = ))/g, padded("const")],
  [/\bimport\((?<=<typeof import\()[^()\n]*\)(?=>\()/g, asOneName],
];

/** With no semicolon before it, the `<` that starts a call signature is read as part of the one above. In JSX it is a tag. */
export const CALL_SIGNATURE: Respelling = [
  /[ \t](?=<[\n\w])(?<=^(?![ \t]*[/*])(?:(?!\/\/).){0,400}(?:[\])}]|(?<!=)>|\): [\w.]+)\n(?:[ \t]*(?:[/*].*)?\n){0,60}[ \t]{1,40})/gm,
  padded(";"),
];

/** In JSX, a `&` that starts no entity is an error. Wherever else one stands, a `|` may. */
function withoutStrayAmpersands(text: string, root: Node): string {
  const tokens = root.descendantsOfType("ERROR").flatMap((error) => (error.firstChild ? error.children : error));
  const stray = new Set(tokens.map(({ startIndex }) => startIndex));
  return text.replace(/&+/g, (signs, at: number) => (stray.has(at) ? "|".repeat(signs.length) : signs));
}

export const retryWith =
  (...more: Respelling[]) =>
  (text: string, root: Node): string =>
    root.treeHasError ? respelt(withoutStrayAmpersands(text, root), [...RESPELLINGS, ...more]) : text;
