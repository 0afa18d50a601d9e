"""Cells, options, records, months and time zones, as people type them."""
