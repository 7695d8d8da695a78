"""An organiser's limits on the fleets that players bring."""
