// Which files can call into which: the languages that share a runtime, whether or not we can parse them.
import { languageOf, LANGUAGES } from "../../languages/catalog.js";
import { stemOf } from "../../resolve/importers.js";
import { folderOf } from "../../workspace/paths.js";

const RUNTIMES = Object.entries({
  javascript: /\.(?:[cm]?[jt]s|[jt]sx|g[jt]s|es6|jsm|cljs|coffee|vue|svelte|astro|mdx|svx|marko|riot|ejs|pug)$/i,
  jvm: /\.(?:java|kts?|scala|sc|groovy|gradle|cljc?|aj|jspx?|ftlh?|vm)$/i,
  dotnet: /\.(?:csx?|vb|fs[ix]?|cshtml|vbhtml|razor|as[cp]x|a?xaml)$/i,
  native: /\.(?:[ch](?:c|h|pp|xx|\+\+|\.in)?|[it]pp|mm?|cuh?|ino|swift|zig|s|asm|def|inl|tbl|[yl])$/i,
  python: /\.(?:py[iwx]?|pxd|ipynb|mako)$/i,
  ruby: /\.(?:rb|rake|ru|gemspec|j?builder|erb|haml|slim)$/i,
  php: /\.(?:php\d?|phtml|twig|module)$/i,
  go: /\.(?:go|templ|gohtml)$/i,
});

const MARKUP =
  /\.(?:vue|svelte|astro|mdx|svx|marko|riot|x?html?|jspx?|ftlh?|vm|cshtml|vbhtml|razor|as[cp]x|a?xaml|erb|ejs|hbs|handlebars|mustache|njk|liquid|twig|blade\.php|mako|j2|jinja2?|tmpl|tpl|gohtml)$/i;

const DATA =
  /\.(?:json\w*|ya?ml|toml|xml|ini|cfg|conf|properties|neon|[ct]sv|s?css|less|snap|golden|stderr|stdout|out|log|patch|diff)$/i;

/** It is undefined for data, and for a template that any language may render. A script's `text` names its interpreter. */
export function runtimeOf(path: string, text?: string): string | undefined {
  const runtimeBy = (name: string): string | undefined => RUNTIMES.find(([, pattern]) => pattern.test(name))?.[0];
  const known = runtimeBy(path);
  const language = known === undefined ? languageOf(path, () => text) : undefined;
  if (!language) return known;
  // A language with no extension of its own, such as Angular's templates, runs where its family does.
  const [extension] =
    language.extensions.length > 0
      ? language.extensions
      : LANGUAGES.flatMap((each) => (each.family === language.family ? each.extensions : []));
  return runtimeBy(`.${extension}`) ?? language.id;
}

/** Whether code stands in the file only between delimiters. */
export const isMarkup = (path: string): boolean => MARKUP.test(path);

/** Shells and notebooks run the code of other languages. */
export const drivesOthers = (path: string): boolean => /\.(?:(?:ba|z|k)?sh|bats|psm?1|r|jl|ipynb)$/i.test(path);

/** Code in any language is generated from a schema, or sends its names in a string. */
export const isSchema = (path: string): boolean => /\.(?:proto|graphqls?|gql|sql)$/i.test(path);

export const isData = (path: string): boolean => DATA.test(path);

/** Whether a file could use what the file at `home` defines, other than through a foreign function interface. */
export function mayCallInto(path: string, home: string): boolean {
  const runtime = runtimeOf(path);
  return runtime === undefined || runtime === runtimeOf(home);
}

/** Build tags, platform suffixes and the linker choose between files that define the same names. */
export const isTwin = (a: string, b: string): boolean =>
  runtimeOf(a) === "native" || (folderOf(a) === folderOf(b) && (runtimeOf(a) === "go" || stemOf(a) === stemOf(b)));
