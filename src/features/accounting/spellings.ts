// Uses that spell a name otherwise than its definition does, so that no search for the name finds them.
import { JOB_STARTERS } from "../../languages/ruby/jobs.js";
import { pascalCase } from "../../model/components.js";
import { readSource } from "../../resolve/scans.js";
import { isCoinedName, snakeCase } from "../../syntax/names.js";
import { PROGRAM } from "../../text/file-types.js";
import type { FileSet } from "../../workspace/file-set.js";
import type { Subject } from "./judge.js";
import { runtimeOf } from "./runtimes.js";

export interface Spelling {
  /** The word to look up in the index, which ignores letter case. */
  readonly word: string;
  readonly paths: RegExp;
  readonly pattern: RegExp;
  readonly isWeak?: boolean;
  /** The files are traced, and their resolver lacks only this spelling. */
  readonly isTraced?: boolean;
}

const raw = String.raw;

const withLowerInitial = (name: string | undefined): string | undefined =>
  name?.replace(/^./, (initial) => initial.toLowerCase());

/** The text that defines the subject, even where a change has removed it. */
const definingText = (files: FileSet, { path, formerText }: Subject): string => formerText ?? readSource(files, path);

const propertyOf = (getter: string): string | undefined => withLowerInitial(/^(?:get|is)([A-Z]\w*)$/.exec(getter)?.[1]);

/**
 * The other names by which a resolver knows the subject, in the files whose extension is `from`. Java sees a Kotlin property or Lombok's
 * field as its accessors, and Kotlin a Java getter as a property. Ruby starts a job through its class, and writes a
 * setter apart from its `=`. Laravel reads the accessor `fullName` as `full_name`.
 */
export function otherNamesOf(files: FileSet, subject: Subject): { name: string; from: string }[] {
  const { name, kind, path } = subject;
  if (path.endsWith(".rb") && name === "perform") return JOB_STARTERS.map((name) => ({ name, from: ".rb" }));
  if (path.endsWith(".rb") && /\w=$/.test(name)) return [{ name: name.slice(0, -1), from: ".rb" }];
  const isGenerated = kind === "property" && files.filesWithIdentifier("lombok").some((file) => file.path === path);
  if (isGenerated || (path.endsWith(".kt") && (kind === "property" || kind === "variable" || kind === "constant")))
    return ["get", "set"].map((verb) => ({ name: verb + pascalCase(name), from: ".java" }));
  const isAccessor = (): boolean => definingText(files, subject).includes(`function ${name}(): Attribute`);
  if (path.endsWith(".php") && snakeCase(name) !== name && isAccessor())
    return [{ name: snakeCase(name), from: ".php" }];
  const property = path.endsWith(".java") && name.startsWith("get") && propertyOf(name);
  return property ? [{ name: property, from: ".kt" }] : [];
}

/** Templates, and Groovy, call the method `getTotal` as the property `total`. */
function asProperty(name: string, paths: RegExp): Spelling[] {
  const word = propertyOf(name);
  if (!word) return [];
  const pattern = new RegExp(raw`(?<=\w\??\.)${word}\b(?<!^(?:import|package) .{0,200})`, "gm");
  return [{ word, paths, pattern, isWeak: !isCoinedName(word) }];
}

/** PHP ignores the letter case of a function's or a class's name. */
function inAnyCase({ name, kind }: Subject): Spelling {
  const source =
    kind === "class" ? raw`(?<=new )${name}\b|(?<![\w$])${name}(?=::)` : raw`(?<![\w$\\[]|new |function )${name}(?=\()`;
  return { word: name, paths: /\.ph(?:p|tml)$/, pattern: new RegExp(source, "gi"), isWeak: !isCoinedName(name) };
}

/** C# writes the class `AuditAttribute` as `[Audit]`. */
function asAttribute(name: string): Spelling[] {
  const word = /^(\w+)Attribute$/.exec(name)?.[1];
  const pattern = new RegExp(raw`(?<=(?:^|[(,\]])[ \t]*\[(?:[^\n\]]{0,200}[,:] ?)?(?:\w+\.)*)${word}(?=[\](,<])`, "gm");
  return word ? [{ word, paths: /\.(?:cs|razor|cshtml)$/, pattern, isTraced: true }] : [];
}

/** Laravel's models run `scopeActive` for a call of `active`, and `getFullNameAttribute` for the property `full_name`. */
function inEloquent(name: string): Spelling[] {
  const [, scope, attribute] = /^(?:scope([A-Z]\w*)|[gs]et([A-Z]\w*)Attribute)$/.exec(name) ?? [];
  const word = withLowerInitial(scope) ?? (attribute && snakeCase(attribute));
  const pattern = new RegExp(raw`(?<=->|::)${word}${scope ? raw`(?=\()` : raw`(?![\w(])`}`, "g");
  return word ? [{ word, paths: /\.php$/, pattern, isTraced: true, isWeak: !scope && !isCoinedName(word) }] : [];
}

const asWord = (word: string, paths: RegExp): Spelling => ({
  word,
  paths,
  pattern: new RegExp(raw`\b${word}\b`, "g"),
  isTraced: true,
});

/** Outside the class `Cart`, Python calls its `__sum` by the name `_Cart__sum`. */
function asMangled({ name, qualifiedName = name }: Subject): Spelling[] {
  const owner = /^__\w*[^_]_?$/.test(name) && qualifiedName.split(".").at(-2);
  return owner ? [asWord(`_${owner.replace(/^_+/, "")}${name}`, /\.py$/)] : [];
}

/** RSpec runs `admin?` for the matcher `be_admin`, and `has_key?` for `have_key`. */
function asMatchers(predicate: string): Spelling[] {
  const words = predicate.startsWith("has_")
    ? [predicate.replace("has", "have")]
    : ["be_", "be_a_", "be_an_"].map((verb) => verb + predicate);
  return words.map((word) => ({ ...asWord(word, /\.rb$/), isWeak: !isCoinedName(predicate) }));
}

/** A protocol buffer's compiler gives the field `unit_price` a name, and accessors, in the style of each language. */
function asGenerated({ name, kind }: Subject): Spelling[] {
  const pascal = pascalCase(name.replaceAll("_", "-"));
  const accessors = [
    ...["", "Get", "get", "set", "has", "clear", "add", "addAll"].map((verb) => verb + pascal),
    ...["List", "Count", "Map"].map((end) => `get${pascal}${end}`),
    ...["set", "has", "add", "mutable", "clear"].map((verb) => `${verb}_${name}`),
  ];
  const others = kind === "property" ? accessors : kind === "method" ? [snakeCase(name), `${name}Async`] : undefined;
  return (others ? [withLowerInitial(pascal)!, ...others] : []).map((word) => ({
    word,
    paths: PROGRAM,
    pattern: new RegExp(raw`(?<=\.|->)${word}\b|\b${word}(?=: | = )`, "g"),
    isWeak: !isCoinedName(name),
  }));
}

/** The words of a name, by which the index finds it inside a longer one. */
const partsOf = (name: string): string => snakeCase(name).replaceAll("_", " ");

/** Django's queries join a model's fields and a test with two underscores, as in `cart__total__gt`. */
function inLookups(files: FileSet, subject: Subject): Spelling[] {
  const { name, kind } = subject;
  if (
    kind !== "property" ||
    !new RegExp(raw`\b${name} = [\w.]*(?:Field|ForeignKey)\(`).test(definingText(files, subject))
  )
    return [];
  const pattern = new RegExp(raw`(?:(?<=[a-z\d]__)${name}|\b${name}(?=__[a-z]))(?=(?:__\w+)?["'=])`, "g");
  return [{ word: partsOf(name), paths: /\.py$/, pattern, isTraced: true, isWeak: !isCoinedName(name) }];
}

/** Spring Data derives a query from the fields in a method's name. Mappers name a getter's property in a string. */
function inQueries({ name, kind }: Subject): Spelling[] {
  const word = kind === "property" ? name : propertyOf(name);
  if (!word) return [];
  const derivedQuery = raw`(?<=\b[a-z]\w{0,40}By(?:\w{0,200}(?:And|Or|By|_))?)${pascalCase(word)}(?=\w*\()(?![a-z])`;
  const mapped = raw`(?<=#\{|\b(?:source|target|property) ?= ?")${word}\b`;
  const isWeak = !isCoinedName(word);
  return [
    {
      word: partsOf(word),
      paths: /(?:Repository|Repo|Dao)\.(?:java|kt)$/,
      pattern: new RegExp(derivedQuery, "g"),
      isTraced: true,
      isWeak,
    },
    ...(kind === "property"
      ? []
      : [{ word, paths: /\.(?:java|kt|xml)$/, pattern: new RegExp(mapped, "g"), isTraced: true, isWeak }]),
  ];
}

/** The MVVM Toolkit generates `SaveCommand` for the method `SaveAsync`, and `UserName` for the field `_userName`. */
function inViewModel(files: FileSet, subject: Subject): Spelling[] {
  const { name } = subject;
  const marked = new RegExp(raw`\[(RelayCommand|ObservableProperty)\b[^;{}]{0,400}? ${name}\b`).exec(
    definingText(files, subject),
  )?.[1];
  const word =
    marked === "RelayCommand"
      ? `${name.replace(/^On(?=[A-Z])|Async$/g, "")}Command`
      : pascalCase(name.replace(/^m?_/, ""));
  return marked ? [asWord(word, /\.(?:cs|a?xaml|razor)$/)] : [];
}

export function otherSpellings(files: FileSet, subject: Subject): Spelling[] {
  const { name, path } = subject;
  if (/^\w+\?$/.test(name) && runtimeOf(path) === "ruby") return asMatchers(name.slice(0, -1));
  switch (/^\w+$/.test(name) && runtimeOf(path)) {
    case "python":
      // A notebook may keep a cell in one string, where `\n` joins the first word of a line.
      return [
        { word: `n${name}`, paths: /\.ipynb$/, pattern: new RegExp(raw`(?<=\\n)${name}\b`, "g") },
        ...asMangled(subject),
        ...inLookups(files, subject),
      ];
    case "native":
      // Mach-O and 32-bit Windows put an underscore before a C name.
      return [{ word: `_${name}`, paths: /\.(?:s|asm)$/i, pattern: new RegExp(raw`\b_${name}\b(?!:)`, "g") }];
    case "dotnet":
      // Visual Basic ignores letter case.
      return [
        { word: name, paths: /\.vb$/, pattern: new RegExp(raw`\b${name}\b`, "gi"), isWeak: true },
        ...asAttribute(name),
        ...inViewModel(files, subject),
      ];
    case "jvm":
      return [...asProperty(name, /\.(?:jspx?|ftlh?|vm|x?html|groovy|gradle)$/), ...inQueries(subject)];
    case "protobuf":
      return asGenerated(subject);
    case "php":
      return [inAnyCase(subject), ...asProperty(name, /\.twig$/), ...inEloquent(name)];
    default:
      return [];
  }
}
