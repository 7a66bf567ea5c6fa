"""The library on the start page: the armies in folders that the user chose."""
