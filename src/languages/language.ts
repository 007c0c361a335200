// A language is a folder whose `index.ts` exports a `Language`, and one line in `catalog.ts`. That record is all that
// the index needs, and it loads the rest on first use: a `Grammar` for symbols, a `Lowering` for the model, and through
// its `FamilyLoader` the rules by which names resolve and the frameworks that declare routes.
import type { RoutingRules } from "../model/framework.js";
import type { Lowering } from "../model/lowering.js";
import type { FamilyRules } from "../resolve/family.js";
import type { Grammar } from "../syntax/grammar.js";
import type { SymbolKind } from "../syntax/symbol.js";
import type { LanguageId } from "../workspace/file-set.js";

/** Languages that share this object are one family. */
export interface FamilyLoader {
  readonly rules: () => Promise<{ readonly rules: FamilyRules }>;
  readonly routes?: () => Promise<{ readonly routingRules: RoutingRules }>;
}

/** One way that a line can start a definition. */
export interface DefinitionPattern {
  /** An extension adds to a type that is defined elsewhere, as an `impl` block does. */
  readonly kind: "type" | "extension" | "function" | "value";
  /** Sticky, and tried at a line's first character that is not blank. It captures `name`, and may capture `owner`. */
  readonly pattern: RegExp;
  /** Only on a line that is not indented. */
  readonly topLevel?: boolean;
}

export interface Language {
  readonly id: LanguageId;
  readonly extensions: readonly string[];
  /** Whole file names that tell the language, whatever their extension. */
  readonly fileNames?: RegExp;
  /** The programs that a script with no known extension may name in its shebang. */
  readonly interpreters?: RegExp;
  /** A file with an extension that several languages share is this one's if its text matches. The last in the catalog wins. */
  readonly claims?: { readonly extensions: readonly string[]; readonly text: RegExp };
  /** A file with one of its extensions is no source at all if its text matches. */
  readonly disclaims?: RegExp;
  /** Each file is a component, named after the file. */
  readonly isComponent?: boolean;
  readonly lineComments: readonly string[];
  readonly blockComment?: readonly [open: string, close: string];
  /** How a line starts that belongs to the definition below it, such as a decorator. */
  readonly attributes?: readonly string[];
  /** The first that matches wins. */
  readonly definitions: readonly DefinitionPattern[];
  /** A name means the same in any case. */
  readonly ignoresCase?: boolean;
  /** Qualifiers of its symbols that are not written where those are defined. */
  readonly impliedOwners?: readonly string[];
  /** A class must declare each field, so an assignment alone makes none. */
  readonly declaresFields?: boolean;
  /** Whether each object of such a type, where it has no constructor, is given all its fields. */
  readonly takesItsFields?: (kind: SymbolKind) => boolean;
  /** File names that the language's tools treat as tests. */
  readonly testNames?: RegExp;
  /** File names that mostly declare or re-export what is written elsewhere. */
  readonly shimNames?: RegExp;
  readonly grammar: () => Promise<{ readonly grammar: Grammar }>;
  /** With these two, its calls are traced. */
  readonly lowering?: () => Promise<{ readonly lowering: Lowering }>;
  readonly family?: FamilyLoader;
}
