"""The campaign's file, and the earlier rounds that it keeps."""
