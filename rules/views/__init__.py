"""What one viewer knows: the view of the table, and facts about what happened."""
