"""`make mutants`: how many small planted bugs the tests catch."""
