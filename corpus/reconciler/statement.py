"""Reads the bank's daily statement."""

import csv
from dataclasses import dataclass


@dataclass(frozen=True)
class StatementLine:
    reference: str
    minor: int


def parse_amount(text):
    """The bank writes a decimal comma and dots between thousands: 1.234,50."""
    return int(text.replace(".", "").replace(",", ""))


def parse_statement(rows):
    """Parses the semicolon-separated CSV file."""
    return [StatementLine(row["referencia"], parse_amount(row["importe"])) for row in csv.DictReader(rows, delimiter=";")]
