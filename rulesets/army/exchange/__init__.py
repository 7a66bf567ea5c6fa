"""Rosters on their way to other people and programs, and back: one module for each format."""
