"""The orders that every campaign game has."""
