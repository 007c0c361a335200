import { groupBy } from "../collections.js";
import { once } from "../memoise.js";
import type { FrontEnd } from "../model/lowering.js";
import type { CallRules } from "../resolve/call-rules.js";
import type { LanguageId } from "../workspace/file-set.js";
import { bash } from "./bash/index.js";
import { c } from "./c/index.js";
import { cpp } from "./cpp/index.js";
import { csharp } from "./csharp/index.js";
import { go } from "./go/index.js";
import { java } from "./java/index.js";
import { javascript } from "./javascript/index.js";
import { kotlin } from "./kotlin/index.js";
import type { FamilyLoader, Language } from "./language.js";
import { php } from "./php/index.js";
import { python } from "./python/index.js";
import { ruby } from "./ruby/index.js";
import { rust } from "./rust/index.js";
import { sql } from "./sql/index.js";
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

export function languageOf(path: string): Language | undefined {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? BY_EXTENSION.get(path.slice(dot + 1).toLowerCase()) : undefined;
}

export const languageIdOf = (path: string): LanguageId | undefined => languageOf(path)?.id;
