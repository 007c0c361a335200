export type ErrorCode =
  | "INVALID_INPUT"
  | "ROOT_NOT_FOUND"
  | "ROOT_NOT_SET"
  | "FILE_NOT_FOUND"
  | "FILE_UNREADABLE"
  | "PATH_OUTSIDE_WORKSPACE"
  | "SECRET_PATH"
  | "SYMBOL_NOT_FOUND"
  | "UNSUPPORTED_FILE"
  | "LIMIT_EXCEEDED"
  | "GIT_UNAVAILABLE"
  | "CANCELLED"
  | "REFERENCE_SET_CONTENT_CHANGED"
  | "REFERENCE_SET_NOT_FOUND_OR_EXPIRED"
  | "TOOL_EXECUTION_FAILED";

/** A failure that a user can act on. The message names the cause, then the next step. */
export class NavigatorError extends Error {
  override readonly name = "NavigatorError";

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** A call lost something that it shares with others, and may be made again once that is `restored`. */
export class InterruptedError extends Error {
  constructor(readonly restored: Promise<void>) {
    super("The call was interrupted");
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** `ENOENT`, `EACCES` and the like, when the error came from the operating system. */
export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

export function toNavigatorError(error: unknown): NavigatorError {
  if (error instanceof NavigatorError) return error;
  if (error instanceof Error && error.name === "AbortError") return new NavigatorError("CANCELLED", "Cancelled.");
  return new NavigatorError(
    "TOOL_EXECUTION_FAILED",
    `Unexpected failure: ${messageOf(error)}. Try again; if it repeats, run "mentu-nav doctor".`,
  );
}
