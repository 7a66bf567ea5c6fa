"""What all campaigns share. Imports go one way: views, storage, orders, parts, model."""
