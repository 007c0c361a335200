// The full paths that follow from the mounts of a route table.
import { groupBy, preferring } from "../../../collections.js";
import { Trait, traitsOf } from "../../../index/file-roles.js";
import { PLACEHOLDER, type Framework, type Route } from "../../../model/framework.js";
import type { AddedRoute, MissedMount, Mount, RouterNode, RouteTable } from "./route-table.js";
import type { Trial } from "./trials.js";

/** Routers that mount each other many times over have more paths than anyone could use. */
const MAX_PATHS_PER_ROUTER = 64;

/** One way from the top of a chain of mounts to a router. */
interface Base {
  readonly parts: readonly string[];
  readonly isRooted: boolean;
  /** Whether it starts at a router that cannot be mounted. */
  readonly isFinal: boolean;
  /** The trials that made its mounts. */
  readonly trials: readonly (Trial | undefined)[];
  readonly replacesPrefix?: boolean;
  /** Whether a loop over unknown items gives one of its prefixes. */
  readonly isRepeated?: boolean;
}

export interface PlacedRoute {
  readonly route: Route;
  readonly framework: string;
  readonly path: string;
  /** False when no chain of mounts leads to an application. */
  readonly isRooted: boolean;
  /** It stands for any number of routes, whose paths a loop finds at run time. */
  readonly isRepeated: boolean;
}

/** Where one branch mounts a router at a setting and another at a literal, the literal is that setting's default. */
const isOverruled = (mount: Mount, all: readonly Mount[]): boolean =>
  mount.isConditional === true &&
  mount.prefix.includes(PLACEHOLDER) &&
  all.some(
    ({ parent, prefix, isConditional }) => isConditional && parent === mount.parent && !prefix.includes(PLACEHOLDER),
  );

function joinedPath(parts: readonly string[], { keepsTrailingSlash, concatenates }: Framework): string {
  const path = `/${parts.filter(Boolean).join(concatenates ? "" : "/")}`.replace(/\/{2,}/g, "/");
  return keepsTrailingSlash ? path : path.replace(/(?<=.)\/$/, "");
}

/** A generated file says so within this many characters. */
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

/** Only what a trial that counts has added is placed. */
export class Placement {
  readonly routes: readonly PlacedRoute[];
  /** The trials that added a route or a mount. */
  readonly activeTrials: readonly Trial[];
  /** The trials whose routes a caller may give a prefix, or a part of the path that is not known. */
  readonly unsettled = new Set<Trial | undefined>();
  readonly missedMounts: readonly MissedMount[];
  /** Whether some router had more paths than are listed. */
  wasCut = false;
  private readonly mountsOf: ReadonlyMap<RouterNode, readonly Mount[]>;
  /** For each missed mount, its router and all above it. A router is not mounted below itself, so none is the one missed. */
  private readonly hostsOfMissed: readonly (readonly RouterNode[])[];
  private readonly above = new Map<RouterNode, readonly Base[]>();

  constructor(table: RouteTable) {
    const counts = ({ trial }: Pick<Mount, "trial">): boolean => table.progress.trials.counts(trial);
    const mounts = table.mounts.filter(counts);
    this.mountsOf = groupBy(mounts, ({ child }) => child);
    this.missedMounts = table.missedMounts.filter(counts);
    this.hostsOfMissed = this.missedMounts.map(({ parent }) => this.withHosts(parent));
    const routes = table.routes.filter(counts);
    this.routes = this.withoutUnmountedTwins(withoutSpareEntries(routes)).flatMap((route) => this.place(route));
    this.activeTrials = [...new Set([...routes, ...mounts].flatMap(({ trial }) => trial ?? []))];
  }

  private withHosts(router: RouterNode): RouterNode[] {
    const hosts = new Set([router]);
    for (const host of hosts) for (const { parent } of this.mountsOf.get(host) ?? []) hosts.add(parent);
    return [...hosts];
  }

  /** A function may build its router once to be mounted and again for another use, which serves nothing. */
  private withoutUnmountedTwins(routes: readonly AddedRoute[]): AddedRoute[] {
    const keyOf = ({ router, route }: AddedRoute): string =>
      `${router.root.madeAt} ${route.at.file}:${route.at.line} ${route.path}`;
    const isMounted = ({ router }: AddedRoute): boolean => this.mountsOf.has(router.root);
    const mounted = new Set(routes.filter(isMounted).map(keyOf));
    return routes.filter((each) => isMounted(each) || !each.router.root.madeAt || !mounted.has(keyOf(each)));
  }

  private place({ router, route, trial, isInOpenLoop = false }: AddedRoute): PlacedRoute[] {
    const bases = this.basesOf(router);
    if (bases.length === 0) this.unsettled.add(trial);
    return bases.map(({ parts, isRooted, isFinal, trials, isRepeated = false }) => {
      const path = joinedPath([...parts, route.path], router.owner);
      if (!isFinal || path.includes(PLACEHOLDER)) for (const each of [trial, ...trials]) this.unsettled.add(each);
      const isOpen = isInOpenLoop && path.includes(PLACEHOLDER);
      return { route, framework: router.framework, path, isRooted, isRepeated: isRepeated || isOpen };
    });
  }

  /** Each base ends in the router's own prefix. */
  private basesOf(router: RouterNode): Base[] {
    if (!this.above.has(router)) {
      // A ring of mounts ends here.
      this.above.set(router, []);
      const bases = this.basesAbove(router);
      this.wasCut ||= bases.length > MAX_PATHS_PER_ROUTER;
      this.above.set(router, bases.slice(0, MAX_PATHS_PER_ROUTER));
    }
    return this.above
      .get(router)!
      .map((base) => (base.replacesPrefix ? base : { ...base, parts: [...base.parts, router.prefix] }));
  }

  private basesAbove(router: RouterNode): readonly Base[] {
    const mounts = (this.mountsOf.get(router) ?? []).filter((mount, _, all) => !isOverruled(mount, all));
    const mounted = mounts.flatMap(({ parent, prefix, replacesPrefix, trial, isInOpenLoop }) =>
      this.basesOf(parent).map((base) => ({
        ...base,
        parts: [...base.parts, prefix],
        trials: [...base.trials, trial],
        replacesPrefix,
        isRepeated: base.isRepeated || (isInOpenLoop && prefix.includes(PLACEHOLDER)),
      })),
    );
    if (mounted.length > 0 || router.role === "fragment") return preferring(mounted, ({ isRooted }) => isRooted);
    const parts = [router.options.basePath ?? ""];
    return [{ parts, isRooted: this.isApplication(router), isFinal: router.role === "application", trials: [] }];
  }

  private isApplication(router: RouterNode): boolean {
    if (router.role !== "either") return router.role === "application";
    const isHost = (host: RouterNode): boolean => host === router || (!!host.madeAt && host.madeAt === router.madeAt);
    return this.hostsOfMissed.every((hosts) => hosts[0]?.owner !== router.owner || hosts.some(isHost));
  }
}
