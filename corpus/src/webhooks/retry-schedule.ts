export const MAX_ATTEMPTS = 8;
const FIRST_DELAY_SECONDS = 30;
const LONGEST_DELAY_SECONDS = 6 * 60 * 60;

/** Exponential backoff for a failed delivery, or undefined once it is time to give up. */
export function nextRetryDelay(attempt: number): number | undefined {
  if (attempt >= MAX_ATTEMPTS) return undefined;
  return Math.min(FIRST_DELAY_SECONDS * 4 ** (attempt - 1), LONGEST_DELAY_SECONDS);
}
