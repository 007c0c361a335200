// The methods that an application adds to a router's type, as in `extension RoutesBuilder` or `impl Admin for Router`.
import { groupBy } from "../../../collections.js";
import { once } from "../../../memoise.js";
import { boundMethod, memberFrame } from "./frames.js";
import type { Interpreter } from "./interpreter.js";
import { membersOf } from "./members.js";
import type { RouterNode } from "./route-table.js";
import { force, type Argument, type Closure } from "./values.js";

interface Extension {
  readonly method: Closure;
  /** The arguments that go before the call's own. */
  readonly leading: readonly Argument[];
}

export class Extensions {
  constructor(private readonly interpreter: Interpreter) {}

  on(router: RouterNode, name: string): Extension[] {
    const { interpreter } = this;
    return (this.byName().get(name) ?? []).flatMap(({ node, block, path }): Extension | [] => {
      const frame = interpreter.frameOf(path);
      // Where the router is written as the first parameter, the method is also a member of the class around it.
      const whole = frame.model?.definitions.find(
        ({ inner, parameters = [] }) => inner === node.inner && parameters.length > (node.parameters?.length ?? 0),
      );
      const holder = whole?.scope.owner && force(interpreter.definitions.valueOf(whole.scope.owner, frame));
      if (whole && holder?.is === "type")
        return {
          method: boundMethod(holder, whole, holder.shared),
          leading: [{ value: router, spelling: "" }],
        };
      if (force(interpreter.evaluate(block.attachedTo!, frame)).is !== "router") return [];
      const members = memberFrame({ node: block, frame }, router);
      return { method: { is: "function", node, frame: members }, leading: [] };
    });
  }

  /** No file is run for this, since a router that it needs may still be in the making. */
  private readonly byName = once(() => {
    const found = [...this.interpreter.plan.running]
      .filter((path) => this.interpreter.isTried(path))
      .flatMap((path) => {
        const blocks = this.interpreter.plan.summaryOf(path)?.attachments.filter(({ name }) => name === "") ?? [];
        return blocks.flatMap((block) => membersOf(block, "function").map((node) => ({ node, block, path })));
      });
    return groupBy(found, ({ node }) => node.name);
  });
}
