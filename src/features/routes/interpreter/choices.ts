// Every branch is taken, so one value has to stand for those that a condition chooses between.
import { preferring } from "../../../collections.js";
import { PLACEHOLDER } from "../../../model/framework.js";
import {
  force,
  holdsRouter,
  isVague,
  MAYBE_EMPTY,
  NOTHING,
  peek,
  pending,
  textOrPlaceholder,
  textValue,
  UNKNOWN,
  type Known,
  type Value,
} from "./values.js";

/** Paths may differ only in their slashes, or in a prefix that may be set: `/api` and `{?base}/api`. */
function commonPath(texts: readonly (string | undefined)[]): Known {
  const plain = texts.filter((text): text is string => text !== undefined && !text.includes(PLACEHOLDER));
  const [path] = preferring(plain, (text) => /^\/(?!\/)/.test(text));
  if (path === undefined) return UNKNOWN;
  const bare = (text = PLACEHOLDER): string => text.replace(/^\/+|\/$/g, "");
  const isPrefixed = (text = ""): boolean => path !== "" && text.startsWith(PLACEHOLDER) && text.endsWith(path);
  if (texts.every((text) => bare(text) === bare(path) || isPrefixed(text))) return textValue(path);
  // A URL's path is the same with a query or without.
  if (texts.every((text) => /^(?:\?|$)/.test(text ?? PLACEHOLDER))) return textValue("");
  if (texts.every((text) => /^(?:$|\{\?)/.test(bare(text)))) return MAYBE_EMPTY;
  const ending = plain.find((each) => /^\/./.test(each) && texts.every((text) => text?.endsWith(each)));
  return ending === undefined ? UNKNOWN : textValue(textOrPlaceholder(MAYBE_EMPTY, "") + ending);
}

/** A library's builder is the same builder, whether or not one more of its methods was called. */
function commonBuilder(options: readonly Known[]): Known {
  const names = options.map((option) => (option.is === "foreign" ? option.name : ""));
  const name = names.find((stem) => names.every((each) => `${each}.`.startsWith(`${stem}.`)));
  return name ? { is: "foreign", name } : UNKNOWN;
}

/** The last router stands for the others, which are mounted with it. */
function commonRouter(options: readonly Value[]): Value | undefined {
  const routers = options.map(peek).filter((option) => option.is === "router");
  const last = routers.at(-1);
  for (const other of routers) last?.standFor(other);
  return options.findLast((option) => peek(option) === last);
}

const textsOf = (value: Known): readonly (string | undefined)[] =>
  value.is === "text" ? [value.text] : (value.is === "unknown" && value.choices) || [undefined];

/** Texts that differ leave the value unknown, and lists are taken together. */
function commonValue(options: readonly Known[]): Value {
  const texts = [...new Set(options.flatMap(textsOf))];
  if (texts.length > 1) {
    const path = commonPath(texts);
    return path === UNKNOWN && texts.every((text) => text !== undefined) ? { is: "unknown", choices: texts } : path;
  }
  const lists = options.filter((option) => option.is === "list");
  // An item that they share keeps its last place, since a handler follows its middleware.
  const items = [...new Set(lists.flatMap((list) => list.items).reverse())].reverse();
  if (lists.length > 0) return { is: "list", items };
  return commonRouter(options) ?? options.find((option) => !isVague(option)) ?? commonBuilder(options);
}

export function merge(options: readonly Value[]): Value {
  if (options.length < 2) return options[0] ?? UNKNOWN;
  return commonRouter(options) ?? pending(() => commonValue(options.map(force)));
}

const isEmpty = (value: Known): boolean => value.is === "text" && value.text === "";

/** Of `setting || fallback`, the fallback is the default, even where it is null. An empty text gives way to it too. */
export function firstKnown(options: readonly Value[]): Value {
  return (
    options.find((option) => peek(option).is === "router") ??
    pending(() => {
      const known = options.filter((option) => !isVague(force(option)));
      return (
        known.find((option) => !isEmpty(force(option))) ?? known[0] ?? (options.at(-1) === NOTHING ? NOTHING : UNKNOWN)
      );
    })
  );
}

const isTextual = (value: Known): boolean => value.is === "text" || (value.is === "unknown" && !!value.choices);

/** A variable that a condition may change. A text that it may replace with a setting is that setting's default. */
export function replacing(earlier: Value, value: Value): Value {
  const [{ is: was }, { is: now }] = [peek(earlier), peek(value)];
  if (was === now && holdsRouter(earlier, 1) && was !== "object") return merge([earlier, value]);
  // A third choice of text must not pass for the only one.
  if (was === "pending" && now === "text")
    return pending(() => (isTextual(force(earlier)) ? merge([earlier, value]) : value));
  if (was !== "text") return value;
  return pending(() => (isVague(force(value)) ? earlier : merge([earlier, value])));
}
