import { groupBy } from "../collections.js";
import { once } from "../memoise.js";
import type { FrontEnd } from "../model/lowering.js";
import type { CallRules } from "../resolve/call-rules.js";
import type { LanguageId } from "../workspace/file-set.js";
import { fileNameOf } from "../workspace/paths.js";
import { angular } from "./angular/index.js";
import { astro } from "./astro/index.js";
import { bash } from "./bash/index.js";
import { c } from "./c/index.js";
import { cpp } from "./cpp/index.js";
import { csharp } from "./csharp/index.js";
import { go } from "./go/index.js";
import { java } from "./java/index.js";
import { javascript } from "./javascript/index.js";
import { jupyter } from "./jupyter/index.js";
import { kotlin } from "./kotlin/index.js";
import type { FamilyLoader, Language } from "./language.js";
import { php } from "./php/index.js";
import { python } from "./python/index.js";
import { ruby } from "./ruby/index.js";
import { rust } from "./rust/index.js";
import { sql } from "./sql/index.js";
import { svelte } from "./svelte/index.js";
import { swift } from "./swift/index.js";
import { typescript } from "./typescript/index.js";
import { vue } from "./vue/index.js";

const LANGUAGES = [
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
  kotlin,
  swift,
  bash,
  vue,
  svelte,
  astro,
  angular,
  jupyter,
  sql,
];
export const LANGUAGE_IDS = LANGUAGES.map(({ id }) => id) as [LanguageId, ...LanguageId[]];

export const TRACED_LANGUAGES = LANGUAGES.flatMap(({ id, lowering }) => (lowering ? [id] : []));

const FAMILIES = groupBy(
  LANGUAGES.filter(({ lowering }) => lowering),
  ({ family }) => family,
);

/** The families that have frameworks. */
export const ROUTED_LANGUAGES = [...FAMILIES].flatMap(([family, members]) =>
  family?.routes ? [{ ids: members.map(({ id }) => id), load: family.routes }] : [],
);

async function load(family: FamilyLoader, members: readonly Language[]): Promise<CallRules> {
  const frontEnds = new Map<LanguageId, FrontEnd>();
  for (const member of members) {
    const [{ grammar }, loaded] = await Promise.all([member.grammar(), member.lowering?.()]);
    if (loaded && "input" in grammar) frontEnds.set(member.id, { grammar, lowering: loaded.lowering });
  }
  return { ...(await family.rules()).rules, languages: [...frontEnds.keys()], frontEnds };
}

const familyLoaders = new Map<LanguageId | undefined, () => Promise<CallRules>>(
  [...FAMILIES].flatMap(([family, members]) => {
    const loader = family && once(() => load(family, members));
    return loader ? members.map(({ id }) => [id, loader] as const) : [];
  }),
);

/** Undefined for a language whose calls are not traced. */
export const loadFamily = async (language: LanguageId | undefined): Promise<CallRules | undefined> =>
  familyLoaders.get(language)?.();

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language])),
);

const CLAIMANTS = groupBy(LANGUAGES, ({ claims }) => claims?.extension);
const FILE_NAMES = new RegExp(LANGUAGES.flatMap(({ fileNames }) => fileNames?.source ?? []).join("|"));
const SHEBANG = /^#! *(?:\S*\/env +(?:-\S+ +|\w+=\S* +)*)?(?:\S*\/)?([^\s/]+)/;

/** `read` gives the file's text. It is called only where the name does not tell: for a script, or a `.h` file. */
export function languageOf(path: string, read?: () => string | undefined): Language | undefined {
  const name = fileNameOf(path);
  if (FILE_NAMES.test(name)) return LANGUAGES.find(({ fileNames }) => fileNames?.test(name));
  const dot = name.lastIndexOf(".");
  if (dot === -1) {
    const program = SHEBANG.exec(read?.() ?? "")?.[1];
    return program === undefined ? undefined : LANGUAGES.find(({ interpreters }) => interpreters?.test(program));
  }
  const extension = name.slice(dot + 1).toLowerCase();
  const claimants = CLAIMANTS.get(extension);
  const text = claimants && read?.();
  return claimants?.find(({ claims }) => text && claims?.text.test(text)) ?? BY_EXTENSION.get(extension);
}

export const languageIdOf = (path: string, read?: () => string | undefined): LanguageId | undefined =>
  languageOf(path, read)?.id;
