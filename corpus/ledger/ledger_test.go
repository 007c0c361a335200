package ledger

import "testing"

func TestPostRefusesAnUnbalancedTransfer(t *testing.T) {
	l := &Ledger{}
	if err := l.Post([]Entry{{"shop", 100}, {"acquirer", -99}}); err != ErrUnbalanced {
		t.Fatalf("got %v", err)
	}
}
