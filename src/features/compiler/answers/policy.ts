// Decides what a result means for CI. Whatever is not known to be complete and free of errors does not pass.
import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { parse } from "yaml";
import * as z from "zod/mini";
import { messageOf, NavigatorError, systemCodeOf } from "../../../errors.js";
import { clip, plural } from "../../../text/lines.js";
import { Workspace } from "../../../workspace/workspace.js";
import { COLLECTION_STATUSES, PRESENTATION_MODES, PRODUCER, TOOL_NAMES } from "./envelope.js";

const EXIT_CODES = { pass: 0, fail: 1, untrusted: 2, blocked: 3 } as const;

export interface Evaluation {
  readonly status: keyof typeof EXIT_CODES;
  readonly exitCode: number;
  readonly reason: string;
}

const evaluation = (status: Evaluation["status"], reason: string): Evaluation => ({
  status,
  exitCode: EXIT_CODES[status],
  reason,
});

const ENVELOPE = z.object({
  tool: z.enum(TOOL_NAMES),
  producer: z.object({ name: z.literal(PRODUCER.name), resultSchemaVersion: z.literal(PRODUCER.resultSchemaVersion) }),
  collection: z.object({ status: z.enum(COLLECTION_STATUSES), reasons: z.optional(z.array(z.string())) }),
  presentation: z.object({ mode: z.enum(PRESENTATION_MODES) }),
  continueWith: z.array(z.enum(TOOL_NAMES)),
  error: z.optional(z.object({ message: z.string() })),
  result: z.optional(
    z.object({
      evidence: z.optional(z.object({ status: z.enum(["verified", "untrusted"]) })),
      semanticEvidence: z.optional(z.object({ status: z.string(), followUpReasons: z.array(z.string()) })),
      diagnosticsForCurrentDocument: z.nullish(
        z.object({ errorCount: z.int(), items: z.array(z.object({ severity: z.string() })) }),
      ),
    }),
  ),
});

function evaluateResult(given: unknown): Evaluation {
  const checked = ENVELOPE.safeParse(given);
  if (!checked.success) {
    const field = checked.error.issues[0]?.path.join(".") || "the top level";
    return evaluation("blocked", `This is not a result of an lsp_* tool of ${PRODUCER.name}: see ${field}.`);
  }
  const { tool, collection, result, error } = checked.data;
  if (error || collection.status === "failed" || !result) {
    return evaluation("blocked", `The tool failed. ${error?.message ?? "It gave no result."}`);
  }
  const report = result.evidence?.status === "verified" ? result.diagnosticsForCurrentDocument : undefined;
  // The list may be a subset, so the count decides as well.
  const errors = Math.max(
    report?.errorCount ?? 0,
    report?.items.filter(({ severity }) => severity === "error").length ?? 0,
  );
  if (errors > 0) return evaluation("fail", `The compiler found ${plural(errors, "error")}.`);
  if (collection.status !== "complete") {
    return evaluation(
      "untrusted",
      [`The collection is ${collection.status}.`, ...(collection.reasons ?? [])].join(" "),
    );
  }
  if (tool === "lsp_diagnostics" && !report) return evaluation("untrusted", "The diagnostics are not verified.");
  if (result.semanticEvidence && result.semanticEvidence.status !== "usable-as-requested") {
    return evaluation("untrusted", `It needs a follow-up: ${result.semanticEvidence.followUpReasons.join(", ")}.`);
  }
  return evaluation("pass", "The evidence is complete and holds no error.");
}

/** The file is the user's own argument and may lie anywhere, but a secret is still refused. */
function readResult(path: string): string | Promise<string> {
  if (path !== "-") {
    const real = realpathSync.native(path);
    return new Workspace(dirname(real)).readText(real);
  }
  if (process.stdin.isTTY) throw new NavigatorError("INVALID_INPUT", "Standard input is a terminal");
  return readAll(process.stdin);
}

export async function evaluateFile(path: string): Promise<Evaluation> {
  try {
    return evaluateResult(parse(await readResult(path), { logLevel: "error", prettyErrors: false }));
  } catch (error) {
    const cause = systemCodeOf(error) === "ENOENT" ? "no such file" : clip(messageOf(error), 200).replace(/\.$/, "");
    return evaluation("blocked", `Cannot read "${path}": ${cause}. Give a result saved as JSON or YAML.`);
  }
}
