"""One module for each family of orders, with its windows, reading, spelling, check, replacement and choices."""
