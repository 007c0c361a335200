from matching import match_statement


def test_reports_a_missing_payout():
    rows = ["referencia;importe", "A1;1.200,00"]
    assert match_statement(rows, {"A1": 120000, "B2": 900}) == {"B2": -900}
