CREATE TABLE ledger_entries (
  id BIGSERIAL PRIMARY KEY,
  transfer_id TEXT NOT NULL,
  account TEXT NOT NULL,
  amount_minor BIGINT NOT NULL,
  posted_at TIMESTAMPTZ NOT NULL DEFAULT now()
);

CREATE VIEW account_balances AS
SELECT account, sum(amount_minor) AS balance_minor FROM ledger_entries GROUP BY account;
