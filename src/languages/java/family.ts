// How names resolve among Java and Kotlin files, which call each other freely.
import { groupBy } from "../../collections.js";
import { memoised, once } from "../../memoise.js";
import { basicTypes, standardBases } from "../../model/readers.js";
import type { FamilyRules, Module, ModuleResolver } from "../../resolve/family.js";
import { captures, fileScan, filesListing } from "../../resolve/scans.js";
import { words } from "../../syntax/nodes.js";
import type { FileSet } from "../../workspace/file-set.js";
import { fileNameOf, withoutExtension } from "../../workspace/paths.js";
import { namespaceResolver } from "../namespaces.js";

const TYPE =
  /\b(?:class|interface|enum|record|object|typealias)\s+(?:class\s+)?`?([\p{Lu}_][\p{L}\p{N}_]*|\w+(?=\s*(?:[{<]|extends\b|implements\b)))/gu;
/** Kotlin's functions and properties outside any class. */
const TOP_LEVEL =
  /^(?:(?:@[\w.:]+|[a-z]+)(?:\((?:[^()\n]|\([^()\n]*\))*\))? ){0,6}(?:fun|val|var) +(?:<[^(=\n]*>\s*)?(?:[^(=:\n]*\.|\(.*\)\.)?`?([\p{L}\p{N}_]+)/gmu;

const unquoted = (name: string): string => name.replaceAll("`", "");

const headerOf = fileScan((text) => ({
  namespaces: [captures(text, /^[ \t]*package[ \t]+((?:[\w.]|`[^`\n]+`)+)/gm).map(unquoted)[0] ?? ""],
  declared: new Set([...captures(text, TYPE), ...captures(text, TOP_LEVEL)]),
  imports: captures(text, /^import\s+(?:static\s+)?((?:[\w.]|`[^`\n]+`)*[\w`])/gm).map(unquoted),
  jvmName: captures(text, /^@file: ?(?:[\w.]+\.)?JvmName\("(\w+)"/gm)[0],
}));

const extensionsIn = fileScan(
  (text) => new Set(captures(text, /\b(?:fun|val|var) (?:<[^(=\n]*>\n)?(?:[^(=\n]*|[^=\n]*\))\.`?([\p{L}\p{N}_]+)/gu)),
);

function modules(files: FileSet): ModuleResolver {
  const isKotlin = (path: string): boolean => files.file(path)?.language === "kotlin";
  const resolver = namespaceResolver(files, ["java", "kotlin"], headerOf);
  const byStem = once(() =>
    groupBy(
      files.files.flatMap(({ path }) => (/\.kt$/.test(path) ? [path] : [])),
      (path) => `${withoutExtension(fileNameOf(path))}Kt`.toLowerCase(),
    ),
  );

  /** Java sees a Kotlin file's top-level declarations as members of a class that is named for the file. */
  function facade(namespace: string, name: string): Module | undefined {
    if (!/^\p{Lu}/u.test(name) || byStem().size === 0) return undefined;
    const renamed = files
      .filesWithIdentifier(name)
      .flatMap(({ path }) => (isKotlin(path) && headerOf(files, path).jvmName === name ? [path] : []));
    const paths = [...renamed, ...(byStem().get(name.toLowerCase()) ?? [])].filter(
      (path) => headerOf(files, path).namespaces[0] === namespace,
    );
    return paths.length > 0 ? { filesDeclaring: () => paths } : undefined;
  }

  const packageNamed = memoised((namespace): Module | "foreign" | undefined => {
    const module = resolver.resolve(namespace, "");
    return typeof module === "object"
      ? { ...module, child: memoised((name) => facade(namespace, name) ?? module.child?.(name)) }
      : module;
  });

  return {
    ...resolver,
    resolve: packageNamed,
    filesDeclaringExtension: filesListing(files, "kotlin", extensionsIn),
    maySee(path, { name, scope, space, isImplicit, isSealed }) {
      // Each language has its own spelling of a property.
      if (isImplicit) return isKotlin(path) === (space !== "method");
      if (!scope.owner?.isExtension || scope.owner.scope.owner || path === scope.path) return true;
      if (isSealed) return false;
      const [home = ""] = headerOf(files, scope.path).namespaces;
      const { namespaces, imports } = headerOf(files, path);
      return !isKotlin(path) || [...namespaces, ...imports].some((each) => each === home || each === `${home}.${name}`);
    },
  };
}

export const rules: FamilyRules = {
  modules,
  manifest: /(?:^|\/)(?:pom\.xml|build\.xml|(?:build|settings)\.gradle(?:\.kts)?)$/,
  hasImplicitReceiver: true,
  checksArity: true,
  hasExtensions: true,
  indexMember: "get",
  callMember: "invoke",
  standardBases: standardBases(`
    ArrayList MutableList List Collection Iterable
    LinkedHashSet HashSet MutableSet Set Collection Iterable
    MutableCollection Collection Iterable
    LinkedHashMap HashMap MutableMap Map
    StringBuilder Appendable CharSequence
    String CharSequence Comparable Serializable
    Integer Int Long Float Double Number Comparable Serializable
    Byte Short Int Integer Long Float Double Number Comparable Serializable
    Class Type GenericDeclaration AnnotatedElement Serializable
    Character Char Comparable Serializable
    Char Character Comparable Serializable
    Boolean Comparable Serializable`),
  basicTypes: basicTypes(`
    Byte Short Int Integer Long Float Double Char Character
    Boolean
    String
    Class`),
  hasWrittenTypes: true,
  commonMethods: words(
    `add also append apply build clear close contains equals filter first forEach get getClass getKey getMessage getName getValue hasNext hashCode
    isEmpty iterator length let map next put read remove run set size stream toList toString use write`,
  ),
  elementMethods: words(
    `computeIfAbsent find first firstOrNull get getFirst getLast getOrDefault getOrNull getOrPut getOrThrow getValue last lastOrNull next orElse orElseGet orElseThrow
    peek poll pop single singleOrNull`,
  ),
  mappingMethods: words("associateWith map mapIndexed mapNotNull runCatching"),
  collectionMethods: words(
    `associateBy asSequence distinct drop filter filterNot findAny findFirst iterator limit orEmpty reversed skip sorted sortedBy stream subList take toList
    toMutableList toSet values`,
  ),
};
