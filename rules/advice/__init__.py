"""What a side can work out from its own view: odds, forecasts and auto fire."""
