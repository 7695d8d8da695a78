"""Words for players, made from views and facts alone."""
