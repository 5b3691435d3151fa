"""The report: one HTML file that needs no network."""

from trustgym.report.writing import DEFAULT_FILE, MAX_TRANSCRIPTS, Written, write_report

__all__ = ["DEFAULT_FILE", "MAX_TRANSCRIPTS", "Written", "write_report"]
