"""Where a game's data comes from: files, folders, zips and addresses, read safely."""
