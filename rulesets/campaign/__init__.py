"""What all campaigns share: state, orders, history and fog."""
