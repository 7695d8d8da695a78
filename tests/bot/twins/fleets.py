"""Small scenarios. A ship with no fire control identifies nothing."""

import json


def ship(side, name, at, heading, *systems, **more):
    frame = {"mass": 60, "hull": 12, "thrust": 4, "velocity": 4}
    return {"side": side, "name": name, "at": at, "heading": heading, "systems": systems, **frame, **more}


def bioship(name, at, heading, *organs):
    return ship("blue", name, at, heading, "generator 20", "drivenode", "cortex", *organs, thrust=0, hull=16)


def ghost(at, heading=12, **more):
    return ship("blue", "Ghost", at, heading, "ftl", "cloak", cloaked=3, **more)


def scenario(*ships, **more):
    return json.dumps({"name": "Twins", "table": [200, 120], "start_velocity": 6, "turns": 9, "ship": ships, **more})


LANTERN = ship("red", "Lantern", [40, 60], 3, "fc", "beam-3 FP F FS", "smr FP F FS")
HERON = ship("green", "Heron", [150, 10], 3, "fc")
MASK = ship("blue", "Mask", [95, 60], 12, "fc")
