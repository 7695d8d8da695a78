"""What ships do unasked, decided from their side's view alone."""
