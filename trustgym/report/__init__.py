"""The report: one HTML file that needs no network."""

from trustgym.report.writing import Written, write_report

__all__ = ["Written", "write_report"]
