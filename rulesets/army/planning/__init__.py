"""Repair and Fill, which find the best legal army near a roster."""
