"""G6: the vapour shroud."""
