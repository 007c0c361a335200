// Families of file names, whether or not there is a grammar for them.

const endingIn = (extensions: string): RegExp => new RegExp(`\\.(?:${extensions.trim().replace(/\s+/g, "|")})$`, "i");

export const PROGRAM =
  endingIn(`[cm]?[jt]sx? vue svelte astro py[iwx]? go java kts? scala groovy php rs cs fs vb swift rb
  rake exs? erl hs ml clj[sc]? dart lua p[lm] r jl zig nim sol [chs] asm cc [ch]pp [ch]xx cu mm? sql ps1`);
export const SHELL_SCRIPT = endingIn("(?:ba|z|k)?sh fish bat cmd");
export const SCHEMA_OR_STYLE = endingIn("proto graphqls? gql s?css sass less");
export const VIEW = endingIn("html? erb ejs hbs twig cshtml razor haml slim jsp liquid mustache pug heex");
/** Settings in a language that has expressions. */
export const BUILD_SCRIPT = endingIn("gradle prisma tf hcl bicep nix bazel cmake gemspec");

const LOCALE = String.raw`[a-z]{2}(?:[-_][a-z]{2,5})?`;
/** Catalogues of messages. A folder's name or a locale's is not enough alone: `eu-west.yml` may hold a region's settings. */
export const TRANSLATIONS = new RegExp(
  [
    String.raw`(?:^|[/._-])(?:locales?|locali[sz]ations?|i18n|l10n|lang|langs|languages|translations?|intl)[/.](?:.*[/._-])?${LOCALE}[/.]`,
    String.raw`(?:^|/)(?:(?:validation)?messages|strings|labels)[\w-]*\.(?:properties|xml|json|ya?ml)$`,
    String.raw`(?:^|/)(?:messages/${LOCALE}|(?:lang|translations|locales)/[\w-]+(?:/\w+)?)\.(?:json|php)$`,
    // In `application_it.properties`, the ending is a profile's.
    String.raw`(?<!application|config|settings|db|database|jdbc|test)_(?:bg|ca|cs|da|de|el|es|et|fi|fr|he|hu|it|ja|ko|lt|lv|nb|nl|pl|pt|ro|ru|sk|sl|sr|sv|tr|uk|zh)(?:_[A-Z]{2})?\.properties$`,
    endingIn("pot? arb strings resx xlf xliff ftl").source,
  ].join("|"),
  "i",
);
