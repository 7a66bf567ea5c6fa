"""Repair, Fill and Scale, which find the best legal army near a roster."""
