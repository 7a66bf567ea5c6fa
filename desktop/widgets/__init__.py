"""Fields, tables and panes that several workspaces use."""
