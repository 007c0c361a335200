import { subtract, type Money } from "../money/money.js";
import { IdempotencyStore } from "./idempotency-store.js";

export interface Refund {
  readonly paymentId: string;
  readonly amount: Money;
}

export class RefundTooLargeError extends Error {}

/** Gives back all or part of a captured payment. */
export class RefundService {
  private readonly requests = new IdempotencyStore<Refund>();

  constructor(private readonly refundable: Map<string, Money>) {}

  createRefund(key: string, refund: Refund): Refund {
    return this.requests.once(key, () => {
      this.reserve(refund);
      return refund;
    });
  }

  /** Partial refunds may never add up to more than was captured. */
  private reserve({ paymentId, amount }: Refund): void {
    const left = subtract(this.refundable.get(paymentId) ?? { ...amount, minor: 0 }, amount);
    if (left.minor < 0) throw new RefundTooLargeError(`Payment ${paymentId} has too little left to refund`);
    this.refundable.set(paymentId, left);
  }
}
