"""The tap-to-order panel, as messages made from a view and a sheet."""
