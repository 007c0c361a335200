module example.com/tidewater/ledger

go 1.22
