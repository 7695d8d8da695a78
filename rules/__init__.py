"""High Resolution Full Thrust with Really Simple Sensors, as a pure library. Start at `rules.battle.Battle`."""
