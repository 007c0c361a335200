package ledger

const (
	feeBasisPoints = 140
	fixedFeeMinor  = 25
)

// ProcessingFee is our commission on one card payment: a percentage, rounded half up, plus a fixed part.
func ProcessingFee(amountMinor int64) int64 {
	return (amountMinor*feeBasisPoints+5000)/10000 + fixedFeeMinor
}

// RecordCapture credits the shop with a payment, less the commission.
func RecordCapture(l *Ledger, shop string, amountMinor int64) error {
	fee := ProcessingFee(amountMinor)
	return l.Post([]Entry{{"acquirer", -amountMinor}, {shop, amountMinor - fee}, {"fees", fee}})
}
