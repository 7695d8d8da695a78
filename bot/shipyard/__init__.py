"""Players' and servers' libraries of designs and fleets, the ship designer and the fleet builder."""
