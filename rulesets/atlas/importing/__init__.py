"""Maps from other programs: GeoJSON, Azgaar, pictures and tables."""
