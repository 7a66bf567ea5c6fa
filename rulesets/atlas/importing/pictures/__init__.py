"""Maps from colour-coded pictures and from drawings."""
