"""Maps from GeoJSON."""
