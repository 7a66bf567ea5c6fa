"""Printing, sharing, importing and comparing rosters."""
