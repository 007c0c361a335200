import { parentPort } from "node:worker_threads";
import { toNavigatorError } from "../../errors.js";
import { collectReferences } from "./engine/accounting.js";
import { callGraph } from "./engine/call-graph.js";
import { diagnose } from "./engine/diagnostics.js";
import { Engine } from "./engine/engine.js";
import { definitionAt, hoverAt, usesResolvingTo } from "./engine/navigation.js";
import { documentSymbols, findSymbols } from "./engine/symbols.js";
import { countText } from "./engine/text-matches.js";
import { judgeSites } from "./engine/verdicts.js";
import type { AnswerOf, Method, QueryOf, Reply, Request } from "./protocol.js";

const HANDLERS: { [M in Method]: (engine: Engine, query: QueryOf<M>) => AnswerOf<M> } = {
  documentSymbols,
  findSymbols,
  definition: definitionAt,
  hover: hoverAt,
  diagnostics: diagnose,
  countText,
  references: collectReferences,
  usesResolvingTo,
  callGraph,
  verify: judgeSites,
};

let engine: Engine | undefined;

function reply<M extends Method>(request: Request<M>): Reply {
  try {
    engine = Engine.upToDate(engine, request.root, request.inventory);
    const answer = HANDLERS[request.method](engine, request.query);
    return { answer, filesRead: request.withFilesRead ? engine.disk.records() : [] };
  } catch (thrown) {
    const error = toNavigatorError(thrown);
    // The compiler may have been left halfway through an update.
    if (error !== thrown) engine = undefined;
    return { error: { code: error.code, message: error.message } };
  }
}

parentPort?.on("message", (request: Request) => parentPort?.postMessage(reply(request)));
