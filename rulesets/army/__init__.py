"""Catalogues, rosters and what makes a roster legal."""
