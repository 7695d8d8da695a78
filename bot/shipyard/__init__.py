"""Each player's private library of designs and fleets, and the fleet builder."""
