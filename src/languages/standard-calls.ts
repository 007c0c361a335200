// The calls of standard libraries that build a path, under their names in several languages.
import { TRAILING } from "../model/expressions.js";
import type { Call, Reply, Term } from "../model/framework.js";
import { collectionCall } from "./collection-calls.js";

const TRIMS_START = /^(?:l?strip|trim(?:Prefix|Left|Start|_start_matches|_matches)?|removePrefix|delete_prefix)$/i;
const TRIMS_END = /^(?:r?strip|trim(?:Suffix|Right|End|_end_matches|_matches)?|removeSuffix|delete_suffix|chomp)$/i;

/** `template` with each match of `slot` replaced by the next of `values`. */
export function filled(template: string, slot: RegExp, values: readonly Term[]): string {
  let next = 0;
  return template.replace(slot, () => values[next++]?.path ?? "{?}");
}

/** A reference that is resolved against a base, as by `new URL(path, base)`. */
export const urlFrom = (base: Term, { text }: Term): string | undefined =>
  text === undefined || /^\w+:/.test(text) || !base.isGiven ? text : `${base.path}/${text}`;

/** `subject` is the receiver, or a function's first argument. */
export function textCall(name: string, subject: Term, args: readonly Term[]): Reply {
  const [first, second] = args;
  if (/^split$/i.test(name) && first?.text === ",") return subject.text?.split(",");
  if (/^(?:strip|trim(?:Space)?)$/i.test(name) && !first) return subject.text?.trim();
  if (/^join(?:ed|ToString)?$/i.test(name)) {
    const [list, separator] = subject.isList ? [subject, first] : [first, subject];
    return list?.isList && separator?.text !== undefined ? list.paths.join(separator.text) : undefined;
  }
  if (name === "concat" && subject.text !== undefined) return [subject, ...args].map(({ path }) => path).join("");
  if (/^(?:to_?)?string$/i.test(name) && !first) return subject.text;
  const cased = /^(?:to_?)?(lower|down|upper|up)(?:_?cased?|Invariant)?$/i.exec(name)?.[1]?.toLowerCase();
  if (cased) return cased.startsWith("up") ? subject.text?.toUpperCase() : subject.text?.toLowerCase();
  // Any other pattern may be a regular expression.
  if (/^(?:replace(?:All)?|gsub|tr)$/i.test(name) && /^[\w-]+$/.test(first?.text ?? "") && second?.text !== undefined)
    return subject.text?.replaceAll(first?.path ?? "", second.path);
  const [trimsStart, trimsEnd] = [TRIMS_START.test(name), TRIMS_END.test(name)];
  if (!(trimsStart || trimsEnd) || first?.text !== "/") return undefined;
  return subject.text?.replace(/^\/+|\/+$/g, (slashes, at) => ((at === 0 ? trimsStart : trimsEnd) ? "" : slashes));
}

/** A container makes an object of the class that it is asked for, as in `container.resolve(Users)`. */
function serviceOf({ name, args: [type, other] }: Call): Reply {
  return /^(?:resolve|get|make)$/.test(name) && !other && type?.isType ? type.call() : undefined;
}

/** The methods of a text, a collection or a container. */
export function standardMethod(call: Call): Reply {
  const { name, receiver, args } = call;
  if (/^String\.[fF]ormat$/.test(call.target)) return filled(call.arg(0).path, /%[sd]|\{\d\}/g, args.slice(1));
  return (
    collectionCall(name, receiver, [...args, ...call.all(TRAILING)]) ??
    textCall(name, receiver, args) ??
    serviceOf(call)
  );
}

/** The default of a setting that is read by its key, as in `config.get("prefix", "api")`. */
export function settingDefault({ name, args: [key, fallback], receiver }: Call): string | undefined {
  const isSetting = /^(?:get(?:env|Value|Property|OrDefault)?|env|config)$/i.test(name) && !receiver.isList;
  return isSetting && /^[\w.:-]+$/.test(key?.text ?? "") ? fallback?.text : undefined;
}
