"""Reading and safe writing of files, their limits and their format versions."""
