// The contract between the search for routes and the frameworks. A language's `RoutingRules` list its `Framework`s. One whose
// `Marker` is found is opened with a `Routing`, and gives a `FrameworkReader`. That reader is shown the application's `Call`s
// and `Declaration`s, reads their values as `Term`s, and answers with `Router`s, to which it adds `Route`s and other routers.

/** Opens `{?name}`, which stands for a part of a path that is known only at run time. */
export const PLACEHOLDER = "{?";
/** Opens a placeholder for a part that may be empty. */
export const OPTIONAL_PLACEHOLDER = "{??";

export type EndpointKind = "rest" | "graphql" | "route" | "rpc";

export interface Place {
  readonly file: string;
  readonly line: number;
}

/** A handler has no place when it is defined outside the repository or could not be found. */
export interface Handler extends Partial<Place> {
  readonly name: string;
}

/** A value in the application's code. Asking anything of it may parse a file. */
export interface Term {
  /** False for an argument or field that was left out, and for null. */
  readonly isGiven: boolean;
  readonly text: string | undefined;
  /** The texts that a condition chooses between, or its one text. */
  readonly choices: readonly string[];
  /** How it is written, if it is a name or a chain of members and calls. */
  readonly spelling: string;
  /** Its text, with `{?name}` for what is not known; empty when it is not given. */
  readonly path: string;
  /** Each item's `path`, or one empty path. */
  readonly paths: readonly string[];
  /** Its text, or the last part of the name of a library's constant. */
  readonly word: string | undefined;
  readonly isList: boolean;
  /** It is one of the application's classes, and not an object of it. */
  readonly isType: boolean;
  /** A list's items, with inner lists flattened. Anything else that is given is its own only item. */
  readonly items: readonly Term[];
  /** A list's items as they are. */
  readonly elements: readonly Term[];
  readonly entries: readonly (readonly [name: string, value: Term])[];
  /** All that a module exports, as `Object.values` gives it. */
  readonly exported: readonly Term[];
  readonly router: Router | undefined;
  /** The routers among its `items`. */
  readonly routers: readonly Router[];
  /** The dotted name of something from outside the repository, such as `express.Router`. */
  readonly foreignName: string | undefined;
  /** The call that it is the result of. */
  readonly origin: Call | undefined;
  /** What the function in `origin` returned, which may have an origin of its own. */
  readonly returned: Term | undefined;
  readonly declaration: Declaration | undefined;
  /** The function that it is, wraps or was made by. */
  readonly handler: Handler;
  get(name: string): Term;
  /** Whether it is a module that exports this name. */
  exports(name: string): boolean;
  /** Calls a function, or makes an object of a class. */
  call(...args: readonly Reply[]): Term;
  /** Adds to a list. */
  push(items: readonly Reply[]): Term;
}

export interface Arguments {
  readonly args: readonly Term[];
  /** The names of the other arguments, in order. */
  readonly labels: readonly string[];
  /** By any of the names, else by position. */
  arg(position: number | undefined, ...names: readonly string[]): Term;
  /** Every argument of a name that may be repeated. */
  all(name: string): readonly Term[];
}

export interface Call extends Arguments {
  /** The method's or function's own name; empty when a router is itself called. */
  readonly name: string;
  /** The callee's dotted name if it is from outside the repository, else empty. */
  readonly target: string;
  readonly callee: Term;
  readonly receiver: Term;
  readonly typeArguments: readonly Term[];
  readonly at: Place;
  /** The HTTP method that a helper was given with this call's path, which the helper may check by itself. */
  readonly helperMethod: string | undefined;
  /** What an import of this specifier would give where the call is made. */
  moduleNamed(specifier: string): Term;
}

export interface Annotated extends Arguments {
  readonly name: string;
  /** What is written before its name. */
  readonly qualifier: string | undefined;
  /** The object that it makes, where its class is the application's own. */
  readonly instance: Term;
}

/** A function or a type. */
export interface Declaration extends Place {
  readonly is: "function" | "type";
  readonly name: string;
  readonly handler: Handler;
  readonly modifiers: readonly string[];
  readonly parameterNames: readonly string[];
  /** The last name of each parameter's written type, or an empty text. */
  readonly parameterTypes: readonly string[];
  /** The namespace or package that it is declared in. */
  readonly namespace: string;
  /** The names that a function's own statements call. */
  readonly calls: readonly string[];
  /** The values from around a function on which its own statements call this method. */
  receiversOf(method: string): readonly Term[];
  /** A type's own methods. */
  readonly methods: readonly Declaration[];
  /** A type, then its other parts and its ancestors in the repository, nearest first. */
  readonly lineage: readonly Declaration[];
  /** The last names of its ancestors from outside the repository. */
  readonly foreignBases: readonly string[];
  /** What a function returns when nothing is known of its arguments. */
  readonly result: Term;
  readonly returnType: Term;
  /** Those with one of these names, in the order written. One of the application's own counts as those it is made of. */
  annotations(...names: readonly string[]): readonly Annotated[];
  /** The same of the modules and types that it is declared in, from the outermost. */
  annotationsAround(...names: readonly string[]): readonly Annotated[];
}

/** What a call gives back to the application's code. */
export type Reply = Term | Router | string | readonly Reply[] | ReadonlyMap<string, Term> | undefined;
export type Responder = (call: Call, router: Router) => Reply;

export interface Route {
  /** In upper case; `ANY` for all. A later call may change them, or withdraw the route by emptying them. */
  methods: readonly string[];
  path: string;
  handler: Handler;
  readonly at: Place;
  readonly kind?: EndpointKind;
  /** A GraphQL field as `Type.field`, or a remote procedure's full name. */
  readonly field?: string;
  readonly note?: string;
}

/**
 * What a router's routes mean when nothing mounts it: an `application`'s are served as they are, a `part`'s may lack a
 * prefix, and a `fragment`'s are not served. `either` is an application, unless it may be the router of a missed mount.
 */
export type Role = "application" | "either" | "part" | "fragment";

export interface RouterOptions {
  readonly prefix?: string;
  /** Stands before its paths only if nothing mounts it. */
  readonly basePath?: string;
  /** Answers the application's calls on the router. */
  readonly respond?: Responder;
  /** Properties that stand for the router itself. */
  readonly aliases?: readonly string[];
}

export interface Router {
  readonly is: "router";
  readonly framework: string;
  /** The router that this one is a group of, at any depth; or itself. */
  readonly root: Router;
  role: Role;
  prefix: string;
  add(route: Route): Route;
  /** With `replacesPrefix`, the child's own prefix does not count under this mount. */
  mount(prefix: string, child: Router, replacesPrefix?: boolean): void;
  /** Something that could not be followed is mounted here. */
  missMount(at: Place): void;
  /** A new router below this one. By default it answers calls in the same way. */
  group(prefix: string, respond?: Responder): Router;
}

/** One framework's view of one search. */
export interface Routing {
  /** Every file of the repository. */
  readonly paths: readonly string[];
  /** The wanted files that hold this framework's markers. */
  readonly seeds: readonly string[];
  /** Whether routes that start at this path are wanted: tests are not, unless they were asked for. */
  isWanted(path: string): boolean;
  has(path: string): boolean;
  /** A file's text, which is empty if there is no such file. */
  read(path: string): string;
  router(role: Role, options?: RouterOptions): Router;
  /** The top-level and nested functions and types of the files that hold this framework's markers. */
  declarations(): readonly Declaration[];
  /** Runs a file's statements again, as a framework that loads the file would. */
  run(path: string): void;
  typesIn(path: string): readonly Declaration[];
  /** The wanted files that hold a word, whether or not they hold a marker. */
  filesMentioning(word: string): readonly string[];
  /** A test of paths against a glob that the file `from` writes. A malformed one matches nothing, and is reported. */
  globMatcher(glob: string, from: string): (path: string) => boolean;
  /** Adds routes that stay even if the trial that first led to them is dropped. */
  permanently(add: () => void): void;
  /** Says that a file serves routes which are declared outside the repository. */
  reportHidden(file: string): void;
  /** Says that a file which may bear on routes could not be read. */
  reportUnread(file: string): void;
  /** A file as a module. */
  file(path: string): Term;
  /** What a name means at the top of the file `from`. */
  global(name: string, from: string): Term;
  /** What an import of `specifier` gives in the file `from`. */
  module(specifier: string, from: string): Term;
}

/** A variable is known by its type's dotted name or, lacking a type, by its own. */
export interface Variable {
  readonly type?: string;
  readonly name?: string;
  readonly file: string;
}

export interface FrameworkReader {
  /** Sees each call that leads to no code in the repository and is not made on a router. */
  call?(call: Call): Reply;
  /** Sees every call, wherever it leads. `call.at` is not `written` where a helper was handed the call's path. */
  observe?(call: Call, written: Place): void;
  /** The text of a setting that the application reads through a library, by its dotted name. */
  setting?(name: string): string | undefined;
  /** A router for a variable whose value is not known. */
  assume?(variable: Variable): Router | undefined;
  /** Runs after the application's code, for routes that are declared by annotations or by where files lie. */
  finish?(): void;
}

/** The index finds the files with one of `words`, and `pattern` confirms them. */
export interface Marker {
  readonly words: readonly string[];
  readonly pattern: RegExp;
  /** Only a manifest can hold it. */
  readonly isInManifest?: boolean;
  /** Only the declarations in such a file matter, so its functions are not run. */
  readonly isDeclarative?: boolean;
}

export interface Framework {
  readonly name: string;
  /** Marks the files that use it. With none, the framework is not in use. */
  readonly marker: Marker;
  /** Marks further files that may add routes without naming the framework. */
  readonly furtherMarker?: Marker;
  /** `/a/` and `/a` are different routes. */
  readonly keepsTrailingSlash?: boolean;
  /** Where handlers lie that are found by their name or their file, and not by a reference to them. */
  readonly handlerFiles?: RegExp;
  /** The names of the methods that handle requests, where a route names only their class. */
  readonly handlerMethods?: RegExp;
  /** No slash is put between a prefix and a path. */
  readonly concatenates?: boolean;
  open(routing: Routing): FrameworkReader;
}

export interface RoutingRules {
  readonly frameworks: readonly Framework[];
  /** Answers calls to the standard library that build a path or a list. */
  standardCall?(call: Call): Reply;
  /** The text of a constant of the standard library, by its dotted name. */
  standardConstant?(name: string): string | undefined;
  /** Properties that stand for a text itself, as a URL's `href` or the `value` of an enum's member. */
  readonly textAliases?: readonly string[];
  /** Only a literal makes an object, and a text that it leaves out is empty. Calling a type converts a value. */
  readonly hasStructs?: boolean;
  /** The name of the functions that run by themselves when their file is loaded. */
  readonly initializer?: string;
  /** Matches code that may declare routes and is never followed. */
  readonly unreadDeclarations?: RegExp;
  /** Functions may share a name, also with a library's. */
  readonly hasOverloads?: boolean;
  /** Import specifiers that always mean the framework, even where the repository holds its source or a namesake. */
  readonly libraries?: RegExp;
}
