"""X1: what some weapons send dead ahead, to sweep all that lies in its way."""
