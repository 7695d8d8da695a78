"""The arithmetic that checking, resolving, odds and the captain share."""
