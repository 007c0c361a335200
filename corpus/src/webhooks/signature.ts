import { createHmac, timingSafeEqual } from "node:crypto";

const TOLERANCE_SECONDS = 300;

export function signPayload(secret: string, timestamp: number, body: string): string {
  return createHmac("sha256", secret).update(`${timestamp}.${body}`).digest("hex");
}

/** Checks the HMAC in constant time, and refuses an old timestamp as a replay. */
export function verifySignature(secret: string, timestamp: number, body: string, signature: string): boolean {
  if (Date.now() / 1000 - timestamp > TOLERANCE_SECONDS) return false;
  const expected = Buffer.from(signPayload(secret, timestamp, body));
  const given = Buffer.from(signature);
  return expected.length === given.length && timingSafeEqual(expected, given);
}
