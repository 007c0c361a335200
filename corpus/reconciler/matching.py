"""Compares the ledger with the bank's statement."""

from statement import parse_statement

ALERT_THRESHOLD_MINOR = 5000


def match_statement(rows, expected):
    """Returns the difference for each reference on which the bank and the ledger disagree."""
    received = {line.reference: line.minor for line in parse_statement(rows)}
    differences = {ref: received.get(ref, 0) - expected.get(ref, 0) for ref in received.keys() | expected.keys()}
    return {ref: minor for ref, minor in differences.items() if minor}


def should_page_on_call(differences):
    """Small discrepancies wait until the morning."""
    return sum(abs(minor) for minor in differences.values()) > ALERT_THRESHOLD_MINOR
