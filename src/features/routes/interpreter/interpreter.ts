// The `Interpreter` follows an application's set-up code without running it: every branch is taken, and what is not known
// stays unknown. It keeps a `Frame` for each file and counts the steps; its parts work out the `Value`s. A framework sees
// those values as `Term`s, and adds to the `RouteTable`. `Trials` says which functions are run though nothing calls them.
import { firstOf } from "../../../collections.js";
import type { Framework, FrameworkReader, RoutingRules, Variable } from "../../../model/framework.js";
import type { Definition, Expression, FileModel, Statement } from "../../../model/model.js";
import type { ModelStore } from "../../../resolve/store.js";
import type { Span } from "../../../text/spans.js";
import type { AppliedAnnotation } from "./annotations.js";
import { CallStack } from "./call-stack.js";
import { Calls } from "./calls.js";
import { Definitions } from "./definitions.js";
import { Expressions } from "./expressions.js";
import { Extensions } from "./extensions.js";
import type { Frame } from "./frames.js";
import { Functions } from "./functions.js";
import { Members } from "./members.js";
import { Names } from "./names.js";
import { OpenCalls } from "./open-calls.js";
import { RouterNode } from "./route-table.js";
import { Statements } from "./statements.js";
import { Trials } from "./trials.js";
import { textValue, UNKNOWN, type Closure, type Known, type Value } from "./values.js";

/** Calls and expressions nest to this depth, which is well before the stack ends. */
const MAX_DEPTH = 800;
/** One file or one trial may take this many steps. */
const MAX_STEPS = 400_000;
/** Past this many in all, each further run is short, so that long ones cannot add up to a hang. */
const MAX_TOTAL_STEPS = 6_000_000;
const STEPS_WHEN_SPENT = 5_000;
const LOOKS_LIKE_ROUTE =
  /\(\s*["'`]\/|@\w*Mapping\b|\[(?:Http[A-Z]|Route)|^[ \t]*(?:get|post|put|patch|delete|route) ?[({<]/m;

/** What one pass reads, and how far it follows it. */
export interface Plan {
  readonly rules: RoutingRules;
  readonly store: ModelStore;
  /** The frameworks in use, each with its seeds: the files that hold its markers. */
  readonly seedsOf: ReadonlyMap<Framework, ReadonlySet<string>>;
  /** The files whose code runs. Any other file only has its names looked up. */
  readonly running: ReadonlySet<string>;
  /** The functions that are known to build routes. A call to one is followed even when it is handed no router. */
  readonly builderNames: ReadonlySet<string>;
  /** The pass looks for a client's requests. Every function is then tried, and each call that is given a path is followed. */
  readonly seeksRequests?: boolean;
  readonly moduleOf: ModelStore["moduleOf"];
  readonly isWanted: (path: string) => boolean;
  summaryOf(path: string): FileModel | undefined;
  isWorthTrying(closure: Closure): boolean;
}

export class Interpreter {
  readonly statements = new Statements(this);
  readonly expressions = new Expressions(this);
  readonly definitions = new Definitions(this);
  readonly names = new Names(this);
  readonly members = new Members(this);
  readonly calls = new Calls(this);
  readonly openCalls = new OpenCalls(this);
  readonly functions = new Functions(this);
  readonly extensions = new Extensions(this);
  readonly trials = new Trials();
  /** The seeds of every framework, and the other files that run. */
  readonly seeds: ReadonlySet<string>;
  readonly readers: FrameworkReader[] = [];
  /** Files that could not be parsed, or run to their end, within the limits. */
  readonly unread = new Set<string>();
  readonly annotations = new Map<Definition, readonly AppliedAnnotation[]>();
  private readonly frames = new Map<string, Frame>();
  private depth = 0;
  private stepsLeft = 0;
  private stepsTaken = 0;
  /** Whether the statement that is running may not run. */
  isConditional = false;

  constructor(readonly plan: Plan) {
    this.seeds = new Set([...plan.seedsOf.values(), plan.running].flatMap((paths) => [...paths]));
  }

  /** Whether the file's uncalled functions are tried. */
  isTried(path: string): boolean {
    return this.plan.running.has(path) && this.plan.isWanted(path);
  }

  /** Gives `work` a fresh allowance of steps. */
  start(file: string, work: () => void): void {
    const allowance = this.stepsTaken < MAX_TOTAL_STEPS ? MAX_STEPS : STEPS_WHEN_SPENT;
    this.stepsLeft = allowance;
    try {
      work();
    } catch (error) {
      // Thousands of values, each waiting on the one before, can exhaust the stack between two steps.
      if (!(error instanceof RangeError)) throw error;
      this.unread.add(file);
    }
    this.stepsTaken += allowance - this.stepsLeft;
  }

  /** Whether the file is parsed already, or will be in any case. */
  isAtHand(path: string): boolean {
    return this.seeds.has(path) || this.frames.has(path);
  }

  /** A seed runs when its frame is first asked for. One whose code does not matter only declares its functions and types. */
  frameOf(path: string): Frame {
    const loaded = this.frames.get(path);
    if (loaded) return loaded;
    const { store, running } = this.plan;
    const model = this.plan.summaryOf(path);
    const frame: Frame = { file: path, model, values: new Map() };
    this.frames.set(path, frame);
    if (model ? model.wasTooDeep : store.holds(path)) this.unread.add(path);
    if (!model || !this.seeds.has(path)) return frame;
    const mayHideRoute = ({ start, end }: Span): boolean => LOOKS_LIKE_ROUTE.test(model.text.slice(start, end));
    if (model.errors.some(mayHideRoute) && this.plan.isWanted(path)) this.unread.add(path);
    const isDeclaration = (each: Statement): boolean =>
      each.op === "declare" && (each.definition.kind === "function" || each.definition.kind === "type");
    const body = running.has(path) ? model.body : model.body.filter(isDeclaration);
    // A file's own code is called by nothing, whichever code first needed the file.
    this.trials.within(undefined, () => this.functions.calledFrom(new CallStack(), () => this.run(body, frame)));
    return frame;
  }

  assume(variable: Variable): Value | undefined {
    const router = firstOf(this.readers, (reader) => reader.assume?.(variable));
    return router instanceof RouterNode ? router : undefined;
  }

  foreignValue(name: string): Known {
    const text = this.plan.rules.standardConstant?.(name) ?? firstOf(this.readers, (each) => each.setting?.(name));
    return text === undefined ? { is: "foreign", name } : textValue(text);
  }

  moduleAt(specifier: string | undefined, from: string): Known {
    const module = this.plan.moduleOf(specifier, from);
    if (module && module !== "foreign") return { is: "module", module };
    // A name that leads to no file is taken for a library's, whether or not a manifest declares it.
    return module || /^@?\w/.test(specifier ?? "") ? { is: "foreign", name: specifier ?? "" } : UNKNOWN;
  }

  run(body: readonly Statement[], frame: Frame, isConditional = false): void {
    const outer = this.isConditional;
    this.isConditional = isConditional;
    for (const statement of body) this.step(frame, () => this.statements.execute(statement, frame));
    this.isConditional = outer;
  }

  evaluate(expression: Expression, frame: Frame): Value {
    return this.step(frame, () => this.expressions.compute(expression, frame)) ?? UNKNOWN;
  }

  private step<Result>({ file }: Frame, work: () => Result): Result | undefined {
    if (this.depth >= MAX_DEPTH || this.stepsLeft-- <= 0) return void this.unread.add(file);
    this.depth++;
    try {
      return work();
    } finally {
      this.depth--;
    }
  }
}
