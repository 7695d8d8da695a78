"""A scenario in which red's ship starts at 15,36, heading for an asteroid whose rim is at 49,36."""

GREAT_ROCK = """
name = "The great rock"
table = [108, 72]
start_velocity = 6
turns = 12
ship = [{ side = "red", design = "Rampart" }, { side = "blue", design = "Rampart", name = "Bulwark" }]
asteroid = [{ at = [54, 36], radius = 5 }, { at = [40, 46], radius = 3 }, { at = [43, 22], radius = 4 }]

[sides]
red.zone = [10, 20, 20, 52]
blue.zone = [88, 20, 98, 52]
"""
