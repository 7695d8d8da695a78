"""Whether an order is legal, by what its side can see. One module for each family of orders."""
