import { groupBy } from "../collections.js";
import { memoised, once } from "../memoise.js";
import type { FrontEnd } from "../model/lowering.js";
import type { Family } from "../resolve/family.js";
import type { LanguageId } from "../workspace/file-set.js";
import { fileNameOf } from "../workspace/paths.js";
import { angular } from "./angular/index.js";
import { astro } from "./astro/index.js";
import { bash } from "./bash/index.js";
import { c } from "./c/index.js";
import { cpp } from "./cpp/index.js";
import { csharp } from "./csharp/index.js";
import { dart } from "./dart/index.js";
import { elixir } from "./elixir/index.js";
import { erb } from "./erb/index.js";
import { go } from "./go/index.js";
import { graphql } from "./graphql/index.js";
import { groovy } from "./groovy/index.js";
import { haskell } from "./haskell/index.js";
import { hcl } from "./hcl/index.js";
import { java } from "./java/index.js";
import { javascript } from "./javascript/index.js";
import { julia } from "./julia/index.js";
import { jupyter } from "./jupyter/index.js";
import { kotlin } from "./kotlin/index.js";
import type { FamilyLoader, Language } from "./language.js";
import { lua } from "./lua/index.js";
import { objc } from "./objc/index.js";
import { perl } from "./perl/index.js";
import { php } from "./php/index.js";
import { powershell } from "./powershell/index.js";
import { protobuf } from "./protobuf/index.js";
import { python } from "./python/index.js";
import { r } from "./r/index.js";
import { ruby } from "./ruby/index.js";
import { rust } from "./rust/index.js";
import { scala } from "./scala/index.js";
import { solidity } from "./solidity/index.js";
import { sql } from "./sql/index.js";
import { svelte } from "./svelte/index.js";
import { swift } from "./swift/index.js";
import { typescript } from "./typescript/index.js";
import { vue } from "./vue/index.js";
import { zig } from "./zig/index.js";

export const LANGUAGES = [
  typescript,
  javascript,
  python,
  go,
  java,
  php,
  rust,
  csharp,
  c,
  cpp,
  ruby,
  erb,
  kotlin,
  swift,
  bash,
  vue,
  svelte,
  astro,
  angular,
  jupyter,
  sql,
  dart,
  scala,
  elixir,
  lua,
  objc,
  zig,
  hcl,
  protobuf,
  graphql,
  groovy,
  powershell,
  solidity,
  haskell,
  r,
  julia,
  perl,
];
export const LANGUAGE_IDS = LANGUAGES.map(({ id }) => id) as [LanguageId, ...LanguageId[]];

export const TRACED_LANGUAGES = LANGUAGES.flatMap(({ id, lowering }) => (lowering ? [id] : []));

export const COMPONENT_LANGUAGES = new Set<LanguageId | undefined>(
  LANGUAGES.flatMap(({ id, isComponent }) => (isComponent ? [id] : [])),
);

const FAMILIES = groupBy(
  LANGUAGES.filter(({ lowering }) => lowering),
  ({ family }) => family,
);

/** The families that have frameworks. */
export const ROUTED_LANGUAGES = [...FAMILIES].flatMap(([family, members]) =>
  family?.routes ? [{ ids: members.map(({ id }) => id), load: family.routes }] : [],
);

async function load(family: FamilyLoader, members: readonly Language[]): Promise<Family> {
  const frontEnds = new Map<LanguageId, FrontEnd>();
  for (const member of members) {
    const [{ grammar }, loaded] = await Promise.all([member.grammar(), member.lowering?.()]);
    if (loaded && "input" in grammar)
      frontEnds.set(member.id, { grammar, lowering: loaded.lowering, isComponent: member.isComponent });
  }
  return { ...(await family.rules()).rules, languages: [...frontEnds.keys()], frontEnds };
}

const familyLoaders = new Map<LanguageId | undefined, () => Promise<Family>>(
  [...FAMILIES].flatMap(([family, members]) => {
    const loader = family && once(() => load(family, members));
    return loader ? members.map(({ id }) => [id, loader] as const) : [];
  }),
);

/** Undefined for a language whose calls are not traced. */
export const loadFamily = async (language: LanguageId | undefined): Promise<Family | undefined> =>
  familyLoaders.get(language)?.();

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language])),
);

const claimantsOf = memoised((extension) => LANGUAGES.filter(({ claims }) => claims?.extensions.includes(extension)));
const FILE_NAMES = new RegExp(LANGUAGES.flatMap(({ fileNames }) => fileNames?.source ?? []).join("|"));
const SHEBANG = /^#! *(?:\S*(?:env|\/busybox) +(?:-\S+ +|\w+=\S* +)*)?(?:\S*\/)?([^\s/]+)/;

/** `read` gives the file's text. It is called only where the name does not tell: for a script, or a `.h` file. */
export function languageOf(path: string, read?: () => string | undefined): Language | undefined {
  const name = fileNameOf(path);
  if (FILE_NAMES.test(name)) return LANGUAGES.find(({ fileNames }) => fileNames?.test(name));
  const extension = /\.([^.]*)$/.exec(name)?.[1]?.toLowerCase() ?? "";
  const claimants = claimantsOf(extension);
  const usual = BY_EXTENSION.get(extension);
  const text = claimants.length > 0 || !usual || usual.disclaims ? read?.() : undefined;
  if (!text) return usual;
  if (usual?.disclaims?.test(text)) return undefined;
  const program = SHEBANG.exec(text)?.[1] ?? "";
  return (
    claimants.findLast(({ claims }) => claims?.text.test(text)) ??
    usual ??
    LANGUAGES.find(({ interpreters }) => interpreters?.test(program))
  );
}

export const languageWithId = (id: LanguageId | undefined): Language | undefined =>
  LANGUAGES.find((language) => language.id === id);

/** Whether it is data that has a language's extension. */
export const isMisnamed = (path: string, read: () => string): boolean =>
  languageOf(path)?.disclaims?.test(read()) ?? false;

export const languageIdOf = (path: string, read?: () => string | undefined): LanguageId | undefined =>
  languageOf(path, read)?.id;
