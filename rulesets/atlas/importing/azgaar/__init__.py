"""Maps from Azgaar's Fantasy Map Generator."""
