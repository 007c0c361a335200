// Chooses the command for a bare question. Only a clear opening changes the default, so a guess never hides a search.
import { NavigatorError } from "../../errors.js";

export type Route = { readonly reason: string } & (
  | { readonly mode: "map" }
  | { readonly mode: "locate" | "query"; readonly query: string }
  | { readonly mode: "handles"; readonly query?: string }
  | { readonly mode: "symbol"; readonly symbol: string }
  | { readonly mode: "impact"; readonly base?: string; readonly staged?: boolean; readonly worktree?: boolean }
);

const MAP =
  /^(?:map|mapa|overview|resumen|estructura|(?:what is|qu[eé] es) (?:this|este) (?:repo|repository|project|repositorio|proyecto))$/i;
const SYMBOL = /^(?:symbol|s[ií]mbolo)(?: ?: ?| )(\S+)$/i;
const USES =
  /^(?:(?:who|what) (?:calls|uses)|(?:callers|uses|usages) of|qui[eé]n (?:llama a|usa)) `?([\w$.:#]+)(?:\(\))?`?$/i;
const HANDLES = /^(?:handles|punteros|identificadores(?= ?:))(?:$| ?: ?| )(.*)$/i;
const QUERY = /^(?:query|exact|consulta|exacto) ?: ?(.+)$/i;
const IMPACT =
  /^(?:(?:change )?impact|impacto|what (?:has )?changed|what could (?:this|my changes?) break|qu[eé] (?:cambi[oó]|ha cambiado))(?:$| ?: ?| )(.*)$/i;

/** What may follow "impact". Anything else, as in "impact of retries on latency", is a question. */
function impactScope(rest: string): Omit<Extract<Route, { mode: "impact" }>, "mode" | "reason"> | undefined {
  const what = rest.replace(/^(?:of|in|del?|en) /i, "");
  if (/^(?:|(?:(?:the|this|el|este) )?(?:(?:last|latest|[uú]ltimo) )?(?:commit|change|cambio))$/i.test(what)) return {};
  if (/^(?:staged(?: changes)?|(?:los )?cambios preparados)$/i.test(what)) return { staged: true };
  if (/^(?:worktree|(?:my|uncommitted) changes|mis cambios)$/i.test(what)) return { worktree: true };
  const base = /^(?:since|desde) (\S+)$/i.exec(what)?.[1] ?? /^(?:\S*\.\.\S*|HEAD\S*)$/.exec(what)?.[0];
  return base === undefined ? undefined : { base };
}

export function routeQuestion(question = ""): Route {
  if (question.trim().includes("\n"))
    return { mode: "locate", query: question, reason: "pasted text goes to ranked search" };
  const text = question
    .trim()
    .normalize("NFC")
    .replace(/\s+/g, " ")
    .replace(/^¿ ?| ?\?$/g, "");
  if (question.trim() === "") return { mode: "map", reason: "no question was given" };
  if (MAP.test(text)) return { mode: "map", reason: "it asks for an overview" };
  const symbol = SYMBOL.exec(text)?.[1];
  // Without a colon, "symbol table" is a question, and "symbol parseConfig" is not.
  if (symbol && (/^\S+ ?:/.test(text) || /[A-Z_.#]/.test(symbol)))
    return { mode: "symbol", symbol, reason: "it names a symbol" };
  const used = USES.exec(text)?.[1];
  // "who uses Redis" may be about a topic; only code is spelt with a mark or a capital inside.
  if (used && /\w[_.:#]+\w|[a-z][A-Z]/.test(used))
    return { mode: "symbol", symbol: used, reason: "it asks for a symbol's uses" };
  const handles = HANDLES.exec(text);
  if (handles) return { mode: "handles", query: handles[1] || undefined, reason: "it asks for document handles" };
  const query = QUERY.exec(text)?.[1];
  if (query) return { mode: "query", query, reason: "it asks for an exact search" };
  const rest = IMPACT.exec(text)?.[1];
  const scope = rest === undefined ? undefined : impactScope(rest);
  if (scope) return { mode: "impact", ...scope, reason: "it asks about a change" };
  return { mode: "locate", query: question, reason: "an open question goes to ranked search" };
}

interface RouterInput {
  readonly question?: string;
  readonly mode?: Route["mode"] | "auto";
  readonly symbol?: string;
  readonly base?: string;
  readonly head?: string;
}

export function chooseRoute({ question, mode = "auto", symbol, base, head }: RouterInput): Route {
  const asked = routeQuestion(question);
  const implied = symbol ? "symbol" : (base ?? head) ? "impact" : asked.mode;
  const chosen = mode === "auto" ? implied : mode;
  if ((symbol && chosen !== "symbol") || ((base ?? head) && chosen !== "impact")) {
    throw new NavigatorError(
      "INVALID_INPUT",
      "symbol goes with the symbol mode, and base and head with impact. Leave out the rest.",
    );
  }
  if (chosen === asked.mode && !symbol) return asked;
  const reason = mode === "auto" ? "the parameters call for it" : "it was asked for";
  if (chosen === "map" || chosen === "impact") return { mode: chosen, reason };
  if (chosen === "handles") return { mode: chosen, query: question, reason };
  const subject = symbol ?? question;
  if (subject === undefined)
    throw new NavigatorError("INVALID_INPUT", `The ${chosen} mode needs a question. Give one, or use map.`);
  return chosen === "symbol" ? { mode: chosen, symbol: subject, reason } : { mode: chosen, query: subject, reason };
}
