// The routes that `Route::resource` and its relatives stand for.
import pluralize from "pluralize";

const ACTIONS = [
  { action: "index", methods: ["GET"], isMember: false, ending: "" },
  { action: "create", methods: ["GET"], isMember: false, ending: "create" },
  { action: "store", methods: ["POST"], isMember: false, ending: "" },
  { action: "show", methods: ["GET"], isMember: true, ending: "" },
  { action: "edit", methods: ["GET"], isMember: true, ending: "edit" },
  { action: "update", methods: ["PUT", "PATCH"], isMember: true, ending: "" },
  { action: "destroy", methods: ["DELETE"], isMember: true, ending: "" },
];

export interface Resource {
  /** Nested resources are joined with dots. */
  readonly name: string;
  readonly isApi: boolean;
  readonly isSingleton: boolean;
  only?: readonly string[];
  except?: readonly string[];
  isShallow?: boolean;
  singleton?: keyof typeof SINGLETON_ACTIONS;
  parameters?: ReadonlyMap<string, string>;
}

const SINGLETON_ACTIONS = {
  plain: ["show", "edit", "update"],
  destroyable: ["show", "edit", "update", "destroy"],
  creatable: ["show", "edit", "update", "destroy", "create", "store"],
};

// Laravel's inflector has these as irregular.
const singular = (word: string): string =>
  pluralize
    .singular(word)
    .replace(/(?<=cook|brown)y$/, "ie")
    .replaceAll("-", "_");

export function resourceRoutes(
  resource: Resource,
): { readonly action: string; readonly methods: readonly string[]; readonly path: string }[] {
  const { name, isApi, isSingleton, only, except = [], isShallow, parameters } = resource;
  const folder = name.slice(0, name.lastIndexOf("/") + 1);
  const levels = name.slice(folder.length).split(".");
  const own = levels.pop() ?? "";
  const withParameter = (level: string): string => `${level}/{${parameters?.get(level) ?? singular(level)}}`;
  const parents = levels.map(withParameter).join("/");
  const offered =
    only ?? (isSingleton ? SINGLETON_ACTIONS[resource.singleton ?? "plain"] : ACTIONS.map(({ action }) => action));
  const withheld = isApi && !only ? [...except, "create", "edit"] : except;
  const isServed = (action: string): boolean => offered.includes(action) && !withheld.includes(action);
  return ACTIONS.filter(({ action }) => isServed(action)).map(({ action, methods, isMember, ending }) => ({
    action,
    methods,
    path: [
      folder,
      isMember && isShallow ? "" : parents,
      isMember && !isSingleton ? withParameter(own) : own,
      ending,
    ].join("/"),
  }));
}
