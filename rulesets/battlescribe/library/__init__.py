"""The games that the user has added: adding, downloading, storing and listing them."""
