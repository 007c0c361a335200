// How names resolve in Swift, where the files of a module see each other with no import.
import { memoised, once } from "../../memoise.js";
import { basicTypes, standardBases } from "../../model/readers.js";
import type { FamilyRules, Module, ModuleResolver } from "../../resolve/family.js";
import { captures, fileScan, readSource } from "../../resolve/scans.js";
import { words } from "../../syntax/nodes.js";
import { withoutProse } from "../../syntax/recovery.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf } from "../../workspace/paths.js";
import { namespaceResolver } from "../namespaces.js";

const MODIFIERS = String.raw`(?:@\w+(?:\([^)\n]*\))? |[a-z]+ ){0,6}`;
const DECLARATION = String.raw`${MODIFIERS}(?:class|struct|enum|protocol|actor|typealias|func|let|var) +\x60?([\p{L}\p{N}_]+)`;
const SHARED = new RegExp(String.raw`^[ \t]*(?![^\n(]*\b(?:file)?private )${DECLARATION}`, "gmu");

/** The code outside all braces, which may be indented. A line that is not counts too, since an `#if` can unpair the braces. */
function topLevelOf(text: string): string {
  let depth = 0;
  return withoutProse(text).replace(/[{}]|\n?[^{}\n]*/g, (part) => {
    depth = Math.max(0, depth + Number(part === "{") - Number(part === "}"));
    return depth === 0 || /^\n\S/.test(part) ? part : "";
  });
}

const headerOf = fileScan((text) => ({
  namespaces: [""],
  declared: new Set(captures(topLevelOf(text), SHARED)),
  imports: [],
  extended: new Set(captures(text, /\bextension +(?:\w+\.)*(\w+)/g)),
}));

/** A target's folder in a Swift package. Elsewhere build settings would tell, so the top folder stands for it. */
const usualTargetOf = (path: string): string =>
  /^(?:.*\/)?(?:Sources|Tests|Plugins)\/[^/]+\/|^[^/]+\//.exec(path)?.[0] ?? "";

function modules(files: FileSet): ModuleResolver {
  const resolver = namespaceResolver(files, ["swift"], headerOf);
  const isTest = (path: string): boolean => files.file(path)?.kind === "test";
  const manifest = once(() => readSource(files, "Package.swift"));
  const listedFolders = once(() =>
    captures(manifest(), /(?<!\.package\([^)]{0,200})\bpath: *"(\w[^"]*?)\/?"/g).sort((a, b) => b.length - a.length),
  );
  const targetOf = (path: string): string => {
    const listed = listedFolders().find((folder) => path.startsWith(`${folder}/`));
    return listed === undefined ? usualTargetOf(path) : `${listed}/`;
  };
  const targetsByName = once(() => {
    const targets = files.files.flatMap(({ path, language }) => (language === "swift" ? targetOf(path) : []));
    const listed = captures(manifest(), /\.target\(\s*name: *"(\w+)"/g);
    return new Map([
      ...listed.map((name) => [name, ""] as const),
      ...targets.map((target) => [fileNameOf(target.slice(0, -1)), target] as const),
    ]);
  });
  // A module's own declaration hides an imported one.
  const moduleAt = memoised((target): Module => ({
    filesDeclaring: memoised((name) => {
      const all = resolver.declarers(name);
      const own = all.filter((path) => targetOf(path) === target);
      return own.length > 0 ? own : all.filter((path) => /Tests?\//.test(target) || !isTest(path));
    }),
    // A name may be qualified with its module's.
    child: (name) => (targetsByName().has(name) ? moduleAt(targetsByName().get(name)!) : undefined),
  }));
  const extending = memoised((name) =>
    files
      .filesWithIdentifier(name)
      .flatMap(({ path, language }) =>
        language === "swift" && headerOf(files, path).extended.has(name) ? [path] : [],
      ),
  );
  return {
    importsOf: (path) => resolver.importsOf(path),
    resolve: (_specifier, from) => moduleAt(targetOf(from)),
    filesExtending: ({ name }) => (name === "" ? [] : extending(name)),
    filesExtendingForeign: extending,
  };
}

const withSizes = (integer: string, bases: string): string =>
  ["", 8, 16, 32, 64].map((bits) => `${integer}${bits} ${bases}`).join("\n");

export const rules: FamilyRules = {
  modules,
  manifest: /(?:^|\/)Package\.swift$|\.xcodeproj\/project\.pbxproj$/,
  hasImplicitReceiver: true,
  checksArity: true,
  hasExtensions: true,
  hasMethodValues: true,
  standardBases: standardBases(`
    Array RangeReplaceableCollection RandomAccessCollection BidirectionalCollection Collection Sequence
    Dictionary Collection Sequence
    Set Collection Sequence
    ${withSizes("Int", "FixedWidthInteger SignedInteger BinaryInteger Numeric Comparable")}
    ${withSizes("UInt", "FixedWidthInteger UnsignedInteger BinaryInteger Numeric Comparable")}
    Double BinaryFloatingPoint FloatingPoint Numeric Comparable
    Float BinaryFloatingPoint FloatingPoint Numeric Comparable
    ArraySlice RangeReplaceableCollection RandomAccessCollection BidirectionalCollection Collection Sequence
    Data RangeReplaceableCollection RandomAccessCollection BidirectionalCollection Collection Sequence
    Range RangeExpression RandomAccessCollection BidirectionalCollection Collection Sequence
    ClosedRange RangeExpression RandomAccessCollection BidirectionalCollection Collection Sequence
    Substring StringProtocol RangeReplaceableCollection BidirectionalCollection Collection Sequence
    String StringProtocol RangeReplaceableCollection BidirectionalCollection Collection Sequence`),
  basicTypes: basicTypes(`
    Int Int8 Int16 Int32 Int64 UInt UInt8 UInt16 UInt32 UInt64 Float Double CGFloat TimeInterval
    Bool
    String Substring Character StaticString
    Array Set
    Dictionary
    ArraySlice
    Range CountableRange
    ClosedRange CountableClosedRange
    Data
    Date
    Decimal
    URL
    UUID`),
  literalBases: {
    Int: /^ExpressibleByInteger|(?:Integer|Numeric|FloatingPoint)$/,
    Double: /^ExpressibleByFloat|FloatingPoint$/,
    Bool: /^ExpressibleByBoolean/,
    String: /^ExpressibleBy(?:String|Unicode|Extended)/,
    "": /^ExpressibleBy(?:Array|Dictionary)|^OptionSet$|^SetAlgebra$/,
  },
  constructorName: "init",
  callMember: "callAsFunction",
  indexMember: "subscript",
  contentMembers: words("first last"),
  hasWrittenTypes: true,
  dereferencesWrappers: "seldom",
  commonMethods: words(
    `append async cancel compactMap contains count data decode description encode filter first flatMap forEach get hash init insert isEmpty joined last
    map reduce remove removeAll resume sorted sync wait write
    abs acos asin atan atan2 ceil cos exp floor log max min pow print round sin sqrt tan zip`,
  ),
  elementMethods: words("first get last max min popLast randomElement removeFirst removeLast"),
  mappingMethods: words("compactMap map"),
  collectionMethods: words("dropFirst dropLast filter prefix reversed sorted suffix values"),
};
