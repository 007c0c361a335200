const RETENTION_MS = 48 * 60 * 60 * 1000;

/** Remembers the response to each key, so that a repeated request is not carried out twice. */
export class IdempotencyStore<Response> {
  private readonly responses = new Map<string, { response: Response; expiresAt: number }>();

  once(key: string, carryOut: () => Response, now = Date.now()): Response {
    const earlier = this.responses.get(key);
    if (earlier && earlier.expiresAt > now) return earlier.response;
    const response = carryOut();
    this.responses.set(key, { response, expiresAt: now + RETENTION_MS });
    return response;
  }
}
