"""The panes that edit a squad, in an army and in a battle."""
