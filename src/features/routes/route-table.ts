// Routers, their routes and their mounts, and the full paths that follow from them.
import { groupBy } from "../../collections.js";
import { Trait, traitsOf } from "../../index/file-roles.js";
import type { Framework, Responder, Role, Route, Router, RouterOptions } from "../../model/framework.js";
import type { Trial, Trials } from "./trials.js";
import { GAP } from "./values.js";

/** Routers that mount each other many times over have more paths than anyone could use. */
const MAX_PATHS_PER_ROUTER = 64;

interface Mount {
  readonly parent: RouterNode;
  readonly child: RouterNode;
  readonly prefix: string;
  readonly replacesPrefix: boolean;
  readonly trial: Trial | undefined;
  readonly isConditional?: boolean;
}

interface AddedRoute {
  readonly router: RouterNode;
  readonly route: Route;
  readonly trial: Trial | undefined;
}

interface Base {
  readonly parts: readonly string[];
  readonly isRooted: boolean;
  /** Whether it starts at a router that cannot be mounted. */
  readonly isFinal: boolean;
  /** The trials that made its mounts. */
  readonly trials: readonly (Trial | undefined)[];
}

export interface PlacedRoute {
  readonly route: Route;
  readonly framework: string;
  readonly path: string;
  /** False when no chain of mounts leads to an application. */
  readonly isRooted: boolean;
}

export class RouterNode implements Router {
  readonly is = "router";
  readonly framework: string;
  root: RouterNode = this;
  /** The call that made it, as `file:line`. */
  madeAt: string | undefined;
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
    this.table.routes.push({ router: this, route, trial: this.table.trials.current });
    return route;
  }

  mount(prefix: string, child: Router, replacesPrefix = false): void {
    if (!(child instanceof RouterNode) || child === this || child === this.root) return;
    const { trials, isConditional } = this.table.progress;
    this.table.mounts.push({ parent: this, child, prefix, replacesPrefix, trial: trials.current, isConditional });
  }

  missMount(): void {
    this.table.missedMounts.push({ parent: this, trial: this.table.trials.current });
  }

  group(prefix: string, respond: Responder | undefined = this.options.respond): Router {
    const child = new RouterNode(this.table, this.owner, "part", { ...this.options, prefix, respond });
    child.root = this.root;
    // The link holds for as long as the child is in use, whichever trial made it.
    this.table.mounts.push({ parent: this, child, prefix: "", replacesPrefix: false, trial: undefined });
    return child;
  }
}

/** Where one branch mounts a router at a setting and another at a literal, the literal is that setting's default. */
const isOverruled = (mount: Mount, all: readonly Mount[]): boolean =>
  mount.isConditional === true &&
  mount.prefix.includes(GAP) &&
  all.some(({ parent, prefix, isConditional }) => isConditional && parent === mount.parent && !prefix.includes(GAP));

function joinedPath(parts: readonly string[], { keepsTrailingSlash, concatenates }: Framework): string {
  const path = `/${parts.filter(Boolean).join(concatenates ? "" : "/")}`.replace(/\/{2,}/g, "/");
  return keepsTrailingSlash ? path : path.replace(/(?<=.)\/$/, "");
}

const HEAD_LENGTH = 1000;

/** A generator writes several functions that add the same routes, of which an application calls one. */
function withoutSpareEntries(routes: readonly AddedRoute[]): AddedRoute[] {
  const isSpare = ({ route, trial }: AddedRoute): boolean => {
    const { file, model } = trial?.closure.frame ?? {};
    return file === route.at.file && (traitsOf(file, model?.text.slice(0, HEAD_LENGTH)) & Trait.Foreign) !== 0;
  };
  return [...groupBy(routes, ({ route: { at } }) => `${at.file}:${at.line}`).values()].flatMap((same) =>
    same.length === 1 || same.every(isSpare) ? same : same.filter((each) => !isSpare(each)),
  );
}

export class RouteTable {
  readonly routes: AddedRoute[] = [];
  readonly mounts: Mount[] = [];
  readonly missedMounts: Pick<Mount, "parent" | "trial">[] = [];
  /** Whether some router had more paths than are listed. */
  wasCut = false;
  /** The trials whose routes a caller may give a prefix, or a part of the path that is not known. */
  readonly unsettled = new Set<Trial | undefined>();

  readonly trials: Trials;

  constructor(readonly progress: { readonly trials: Trials; readonly isConditional: boolean }) {
    this.trials = progress.trials;
  }

  /** The trials that count and that added a route or a mount. */
  activeTrials(): Trial[] {
    const trials = new Set([...this.routes, ...this.mounts].flatMap(({ trial }) => trial ?? []));
    return [...trials].filter((trial) => this.trials.counts(trial));
  }

  placedRoutes(): PlacedRoute[] {
    const counts = ({ trial }: { readonly trial: Trial | undefined }): boolean => this.trials.counts(trial);
    const mountsOf = groupBy(this.mounts.filter(counts), ({ child }) => child);
    const above = new Map<RouterNode, readonly (Base & { readonly replacesPrefix?: boolean })[]>();

    // A router is not mounted below itself, so the routers above a missed mount are no candidates for it.
    const missed = this.missedMounts.filter(counts).map(({ parent }) => {
      const hosts = new Set([parent]);
      for (const host of hosts) for (const mount of mountsOf.get(host) ?? []) hosts.add(mount.parent);
      return [...hosts];
    });
    const isApplication = (router: RouterNode): boolean => {
      if (router.role !== "either") return router.role === "application";
      const isHost = (host: RouterNode): boolean => host === router || (!!host.madeAt && host.madeAt === router.madeAt);
      return missed.every((hosts) => hosts[0]?.owner !== router.owner || hosts.some(isHost));
    };

    const basesOf = (router: RouterNode): Base[] => {
      if (!above.has(router)) {
        // A ring of mounts ends here.
        above.set(router, []);
        const mounts = (mountsOf.get(router) ?? []).filter((mount, _, all) => !isOverruled(mount, all));
        const mounted = mounts.flatMap(({ parent, prefix, replacesPrefix, trial }) =>
          basesOf(parent).map((base) => ({
            ...base,
            parts: [...base.parts, prefix],
            trials: [...base.trials, trial],
            replacesPrefix,
          })),
        );
        const rooted = mounted.filter((base) => base.isRooted);
        const own = { parts: [router.options.basePath ?? ""], isFinal: router.role === "application", trials: [] };
        const alone = router.role === "fragment" ? [] : [{ ...own, isRooted: isApplication(router) }];
        const bases = [rooted, mounted, alone].find((each) => each.length > 0) ?? [];
        this.wasCut ||= bases.length > MAX_PATHS_PER_ROUTER;
        above.set(router, bases.slice(0, MAX_PATHS_PER_ROUTER));
      }
      return (above.get(router) ?? []).map((base) =>
        base.replacesPrefix ? base : { ...base, parts: [...base.parts, router.prefix] },
      );
    };

    const routes = withoutSpareEntries(this.routes.filter(counts));

    // A function may build its router once to be mounted and again for another use, which serves nothing.
    const twinKey = ({ router, route }: AddedRoute): string =>
      `${router.root.madeAt} ${route.at.file}:${route.at.line} ${route.path}`;
    const mountedKeys = new Set(routes.filter(({ router }) => mountsOf.has(router.root)).map(twinKey));
    const served = routes.filter(
      (each) => mountsOf.has(each.router.root) || !each.router.root.madeAt || !mountedKeys.has(twinKey(each)),
    );
    return served.flatMap(({ router, route, trial }) => {
      const placed = basesOf(router).map(({ parts, isRooted, isFinal, trials }) => {
        const path = joinedPath([...parts, route.path], router.owner);
        if (!isFinal || path.includes(GAP)) for (const each of [trial, ...trials]) this.unsettled.add(each);
        return { route, framework: router.framework, path, isRooted };
      });
      if (placed.length === 0) this.unsettled.add(trial);
      return placed;
    });
  }
}
