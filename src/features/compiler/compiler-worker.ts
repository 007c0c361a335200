import { Worker } from "node:worker_threads";
import { messageOf, NavigatorError, systemCodeOf } from "../../errors.js";
import { workerFile } from "../../installation.js";
import type { Answered, AnswerOf, Method, Reply, Request, WorkerSettings } from "./protocol.js";
import { setting } from "./settings.js";

/** The checker recurses deeply on long chains of types and calls. */
const STACK_MB = 16;

const failed = (message: string): NavigatorError => new NavigatorError("TOOL_EXECUTION_FAILED", message);

function explainCrash(error: unknown): NavigatorError {
  if (systemCodeOf(error) !== "ERR_WORKER_OUT_OF_MEMORY") {
    return failed(`The compiler stopped: ${messageOf(error)}. The next call starts a new one.`);
  }
  const limit = setting("MENTU_NAV_SEMANTIC_MEMORY_MB");
  return failed(
    `The compiler needed more than ${limit} MB. Raise MENTU_NAV_SEMANTIC_MEMORY_MB, or set root to one package.`,
  );
}

/** The thread that the compiler runs in. It starts on demand, takes one request at a time, and ends when idle. */
export class CompilerWorker {
  private running?: { readonly thread: Worker; readonly settings: string };
  private queue: Promise<unknown> = Promise.resolve();
  private idleTimer?: NodeJS.Timeout;
  private isClosed = false;

  ask<M extends Method>(
    settings: WorkerSettings,
    request: Request<M>,
    signal: AbortSignal,
  ): Promise<Answered<AnswerOf<M>>> {
    const answer = this.queue.then(() => this.exchange(settings, request, signal));
    this.queue = answer.catch(() => undefined);
    return answer as Promise<Answered<AnswerOf<M>>>;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.stop();
  }

  private async exchange(settings: WorkerSettings, request: Request, signal: AbortSignal): Promise<Answered<unknown>> {
    if (signal.aborted || this.isClosed) throw new NavigatorError("CANCELLED", "Cancelled.");
    const idleMs = setting("MENTU_NAV_SEMANTIC_IDLE_MS");
    clearTimeout(this.idleTimer);
    const reply = await this.awaitReply(this.threadFor(settings), request, signal).catch(async (error: unknown) => {
      // The compiler cannot be interrupted, and its state after a crash is unknown.
      await this.stop();
      throw error;
    });
    this.idleTimer = setTimeout(() => void this.stop(), idleMs).unref();
    if ("error" in reply) throw new NavigatorError(reply.error.code, reply.error.message);
    return reply;
  }

  private awaitReply(thread: Worker, request: Request, signal: AbortSignal): Promise<Reply> {
    const timeoutMs = setting("MENTU_NAV_SEMANTIC_TIMEOUT_MS");
    let stopListening = (): void => undefined;
    return new Promise<Reply>((resolve, reject) => {
      const onError = (error: unknown): void => reject(explainCrash(error));
      const onExit = (code: number): void => onError(`exit code ${code}`);
      const onAbort = (): void => reject(new NavigatorError("CANCELLED", "Cancelled."));
      const timer = setTimeout(() => {
        const advice = "Set maxCandidates, set root to one package, or raise MENTU_NAV_SEMANTIC_TIMEOUT_MS.";
        reject(failed(`The compiler gave no answer in ${timeoutMs} ms. ${advice}`));
      }, timeoutMs);
      thread.on("message", resolve).on("error", onError).on("exit", onExit);
      signal.addEventListener("abort", onAbort);
      stopListening = () => {
        clearTimeout(timer);
        thread.off("message", resolve).off("error", onError).off("exit", onExit).unref();
        signal.removeEventListener("abort", onAbort);
      };
      thread.postMessage(request);
    }).finally(() => stopListening());
  }

  private threadFor(settings: WorkerSettings): Worker {
    const key = JSON.stringify(settings);
    if (this.running?.settings === key) return this.running.thread;
    // Nothing read under other roots may serve this request.
    void this.stop();
    const thread = new Worker(workerFile("semantic"), {
      workerData: settings,
      execArgv: [],
      // The parent's output carries the protocol.
      stdout: true,
      resourceLimits: { maxOldGenerationSizeMb: setting("MENTU_NAV_SEMANTIC_MEMORY_MB"), stackSizeMb: STACK_MB },
    });
    const forget = (): void => {
      if (this.running?.thread === thread) this.running = undefined;
    };
    thread.on("error", forget).on("exit", forget);
    this.running = { thread, settings: key };
    return thread;
  }

  private async stop(): Promise<void> {
    clearTimeout(this.idleTimer);
    const thread = this.running?.thread;
    this.running = undefined;
    await thread?.terminate();
  }
}
