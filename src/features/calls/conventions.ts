// The names, places and annotations by which languages and frameworks find a definition that no code calls.
import type { Definition } from "../../model/model.js";
import { escapeRegExp } from "../../text/regexp.js";
import { folderOf } from "../../workspace/paths.js";
import { runtimeOf } from "../accounting/runtimes.js";

/** Names that a runtime calls, in some language: initialisers, magic methods, and the hooks of serialisation. */
export const CALLED_BY_NAME =
  /^(?:(?:pre|agent)?[Mm]ain|init|_|(?:to|from)_json|PrintTo|default|__\w+|_\w+_|(?:read|write)(?:Object\w*|Resolve|Replace)|(?:de)?serialize|finalize|valueOf|\w*[hH]andler|(?:py)?test_\w+)$/;
/** Members that a compiler or a runtime looks for by their names, with no interface to declare them. */
const PATTERN_MEMBER = [
  // C#: queries, awaiters, records, and the designer's and serialisers' questions about a property.
  /^(?:SelectMany|(?:Order|Then|Group)By\w*|GroupJoin|UnsafeOnCompleted|PrintMembers|(?:ShouldSerialize|Reset)[A-Z]\w*)$/,
  // What printing, comparing, converting or serialising an object calls.
  /^(?:[tT]oString|toJSON|[eE]quals|(?:GetH|h)ashCode|to_(?:s|str|a|h|proc|param|json)|as_json|inspect|eql\?|hash|then)$/,
  // Ruby's hooks.
  /^(?:(?:const|(?:singleton_)?method)_(?:missing|added|removed)|respond_to_missing\?|\w+_features|extend_object|(?:initialize|marshal|instance_variables)_\w+)$/,
  // Python's importers, PHP's stream wrappers and the hooks of Laravel's traits.
  /^(?:find_spec|(?:create|exec)_module|(?:stream|dir)_\w+|url_stat|(?:boot|initialize)[A-Z]\w+)$/,
];

export const isPatternMember = (name: string): boolean => PATTERN_MEMBER.some((pattern) => pattern.test(name));

/** A framework may find a class by its place and the end of its name, as with `policies/PostPolicy`. */
export function isNamedForRole(path: string, name: string): boolean {
  const role = /(?<=.)[A-Z][a-z]+$/.exec(name)?.[0].toLowerCase().replace(/y$/, "");
  const runtime = runtimeOf(path);
  if (runtime === "dotnet") return /(?:Controller|ViewComponent|ViewModel|View)$|^Startup/.test(name);
  return (runtime === "php" || runtime === "ruby") && !!role && `/${folderOf(path)}`.toLowerCase().includes(`/${role}`);
}

/** Annotations that change how a definition is compiled or called, and register it with nothing. */
const INERT =
  /^(?:(?:static|class|abstract)method|(?:cached_)?property|setter|dataclass|overload|override|derive|inline|doc|must_use|deprecated|obsolete|allow|cfg|Suppress\w*|(?:Not|Non)?Null(?:able)?|Jvm\w+|discardableResult|available)$/i;

/** The annotation through which a framework may find a definition. */
export const registeringAnnotation = ({ annotations }: Definition): string | undefined =>
  annotations?.find(({ name }) => !INERT.test(name))?.name;

/** Whether a method says that it overrides one: by a keyword or an annotation in its `head`, or by a call of it on its base. */
export const claimsToOverride = (name: string, head: string, body: string): boolean =>
  /\boverride\b/i.test(head) ||
  new RegExp(String.raw`\b(?:super|parent|base)(?:\([^()]*\))?(?:\.|::)${escapeRegExp(name)} ?\(`).test(body);
