// Package ledger is the append-only, double-entry record of all money. See DEC-0054.
package ledger

import "errors"

// ErrUnbalanced is returned for a transfer whose entries do not sum to zero.
var ErrUnbalanced = errors.New("ledger: entries do not sum to zero")

// Entry moves an amount in minor units into or out of one account.
type Entry struct {
	Account string
	Minor   int64
}

// Ledger holds every entry ever posted.
type Ledger struct {
	entries []Entry
}

// Post appends a transfer, if its debits and credits cancel out.
func (l *Ledger) Post(transfer []Entry) error {
	var sum int64
	for _, entry := range transfer {
		sum += entry.Minor
	}
	if sum != 0 {
		return ErrUnbalanced
	}
	l.entries = append(l.entries, transfer...)
	return nil
}

// Reverse undoes a transfer by posting its opposite.
func (l *Ledger) Reverse(transfer []Entry) error {
	opposite := make([]Entry, len(transfer))
	for i, entry := range transfer {
		opposite[i] = Entry{entry.Account, -entry.Minor}
	}
	return l.Post(opposite)
}
