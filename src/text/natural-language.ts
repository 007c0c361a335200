export const NATURAL_LANGUAGES = ["en", "es"] as const;
export type NaturalLanguage = (typeof NATURAL_LANGUAGES)[number];

const wordSet = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Function and question words, folded. They are indexed, but do not rank unless a query has nothing else. */
export const STOP_WORDS: Record<NaturalLanguage, ReadonlySet<string>> = {
  en: wordSet(`a about am an and any are as at be been being but by can could did do does doing for from had has have he her his how
    i if in into is it its many me much my of on or our s shall she should so some such than that the their them then there these
    they this those to us was we were what when where which who whom whose why will with would you your`),
  es: wordSet(`a al algo algun alguna como con cual cuales cuando cuanta cuantas cuanto cuantos cuya cuyo de del desde donde e el ella
    ellas ellos en entre era eran es esa esas ese eso esos esta estaba estaban estan estas este esto estos fue fueron ha habia hace
    hacen han hasta hay la las le les lo los me mi muy nos o para pero por puede puedo que quien quienes se segun ser si sido sobre
    son su sus te tiene tienen tu u un una unas uno unos y ya yo`),
};

const SAMPLE_LENGTH = 4_000;
/** A share of the words. Data and other languages hold the odd "de" or "la" too. */
const MIN_SPANISH_LEAD = 0.06;

/** English or Spanish, by which one's function words are more frequent. Undefined when they do not tell. */
export function detectLanguage(text: string): NaturalLanguage | undefined {
  const sample = text.slice(0, SAMPLE_LENGTH).toLowerCase().normalize("NFD");
  let spanishLead = /[¿¡]|n\u0303|io\u0301n/.test(sample) ? 1 : 0;
  const words = sample.replace(/[\u0300-\u036f]/g, "").match(/[a-z]{2,}/g) ?? [];
  for (const word of words) {
    spanishLead += Number(STOP_WORDS.es.has(word)) - Number(STOP_WORDS.en.has(word));
  }
  return spanishLead > words.length * MIN_SPANISH_LEAD ? "es" : spanishLead < 0 ? "en" : undefined;
}

/** Reads `es`, `es-MX`, `Spanish` and the like. */
export function namedLanguage(name: string): NaturalLanguage | undefined {
  if (/^(?:es|spa|spanish|espa[nñ]ol|castellano)(?:[-_].*)?$/i.test(name)) return "es";
  return /^(?:en|eng|english|ingl[eé]s)(?:[-_].*)?$/i.test(name) ? "en" : undefined;
}
