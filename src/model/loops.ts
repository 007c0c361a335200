// An assignment in a loop is seen by the code above it, on the next turn.
import { derived, memoised } from "../memoise.js";
import type { Node } from "../syntax/tree.js";
import { mayAlsoBe } from "./expressions.js";
import type { Expression, Scope } from "./model.js";

/** Ruby's blocks count too, since most of them are run for each item. */
const LOOP = /^(?:(?:for|foreach|while|until|do)(?:_statement|_modifier)?|do_block|block_body)$/;

/** The variables of a scope as they are when a loop starts. */
const variablesBefore = derived((loop: Node) =>
  derived(({ bindings }: Scope) => memoised((name) => bindings?.get(name)?.findLast(({ at }) => at < loop.startIndex))),
);

/** Where each assignment declares its variable anew, the one from before each loop around `target` may hold `value` too. */
export function carryToNextTurn(target: Node, value: Expression, scope: Scope): void {
  if (!scope.bindings?.has(target.text)) return;
  for (let around = target.parent; around && around.startIndex >= scope.start; around = around.parent) {
    const earlier = LOOP.test(around.type) ? variablesBefore(around)(scope)(target.text) : undefined;
    if (earlier) mayAlsoBe(earlier, value);
  }
}
