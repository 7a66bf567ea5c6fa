"""Turn reports and players' maps."""
