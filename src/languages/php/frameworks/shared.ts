import type { Declaration, Routing } from "../../../model/framework.js";
import { splitQualified } from "../import-syntax.js";

/** The class that a text names in full, as in `App\Http\Controllers\Books`. */
export function classNamed(routing: Routing, qualified: string, from: string): Declaration | undefined {
  const { namespace, name } = splitQualified(qualified);
  return routing.module(namespace, from).get(name).declaration;
}
