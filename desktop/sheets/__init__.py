"""Everything that is printed or exported."""
