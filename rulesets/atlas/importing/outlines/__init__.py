"""Makes imported shapes fit each other, and fills the sea between them."""
