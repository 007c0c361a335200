// Routers, and the routes and mounts that frameworks add to them.
import {
  OPTIONAL_PLACEHOLDER,
  type Framework,
  type Place,
  type Responder,
  type Role,
  type Route,
  type Router,
  type RouterOptions,
} from "../../../model/framework.js";
import type { Interpreter } from "./interpreter.js";
import type { Trial } from "./trials.js";

/** The start of a placeholder that is all of a prefix. */
const LONE_PLACEHOLDER = /^\/?\{\?\??(?=[^{}]*\}\/?$)/;

export interface Mount {
  readonly parent: RouterNode;
  readonly child: RouterNode;
  prefix: string;
  readonly replacesPrefix: boolean;
  readonly trial: Trial | undefined;
  readonly isConditional?: boolean;
  readonly isInOpenLoop?: boolean;
}

export interface MissedMount extends Pick<Mount, "parent" | "trial"> {
  readonly at: Place;
}

export interface AddedRoute extends Pick<Mount, "trial" | "isInOpenLoop"> {
  readonly router: RouterNode;
  readonly route: Route;
}

export class RouterNode implements Router {
  readonly is = "router";
  readonly framework: string;
  root: RouterNode = this;
  /** The call that made it, as `file:line`. */
  madeAt: string | undefined;
  /** The routers that a condition may have chosen in its place. They are mounted wherever it is. */
  private readonly alternatives = new Set<RouterNode>();
  prefix: string;

  constructor(
    private readonly table: RouteTable,
    readonly owner: Framework,
    public role: Role,
    readonly options: RouterOptions,
  ) {
    this.framework = owner.name;
    this.prefix = options.prefix ?? "";
  }

  add(route: Route): Route {
    const { trials, functions } = this.table.progress;
    this.table.routes.push({ router: this, route, trial: trials.current, isInOpenLoop: functions.stack.isInOpenLoop });
    return route;
  }

  mount(prefix: string, child: Router, replacesPrefix = false): void {
    if (!(child instanceof RouterNode)) return;
    const { trials, functions, isConditional } = this.table.progress;
    const { isInOpenLoop } = functions.stack;
    const mount = { parent: this, prefix, replacesPrefix, trial: trials.current, isConditional, isInOpenLoop };
    for (const each of [child, ...child.alternatives])
      if (each !== this && each !== this.root) this.table.mounts.push({ ...mount, child: each });
  }

  /** Where a condition chooses between a router and its group, or one that mounts it, a prefix that is not known may be empty. */
  standFor(other: RouterNode): void {
    for (const each of [other, ...other.alternatives]) if (each.root !== this.root) this.alternatives.add(each);
    const pair = [this, other];
    for (const mount of this.table.mounts) {
      if (!pair.includes(mount.parent) || !pair.includes(mount.child)) continue;
      const prefixed = other.root === this.root ? mount.child : mount;
      prefixed.prefix = prefixed.prefix.replace(LONE_PLACEHOLDER, OPTIONAL_PLACEHOLDER);
    }
  }

  missMount(at: Place): void {
    this.table.missedMounts.push({ parent: this, at, trial: this.table.progress.trials.current });
  }

  group(prefix: string, respond: Responder | undefined = this.options.respond): Router {
    const child = new RouterNode(this.table, this.owner, "part", { ...this.options, prefix, respond });
    child.root = this.root;
    // The link holds for as long as the child is in use, whichever trial made it.
    this.table.mounts.push({ parent: this, child, prefix: "", replacesPrefix: false, trial: undefined });
    return child;
  }
}

export class RouteTable {
  readonly routes: AddedRoute[] = [];
  readonly mounts: Mount[] = [];
  readonly missedMounts: MissedMount[] = [];
  /** The files that serve routes which are declared outside the repository. */
  readonly hidden = new Set<string>();

  /** `progress` tells in which trial, and whether under a condition or in a loop, each entry is made. */
  constructor(readonly progress: Pick<Interpreter, "trials" | "functions" | "isConditional">) {}
}
