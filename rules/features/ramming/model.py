"""How near a rammer must be, and the face that its crew's nerve takes."""

RAM_RANGE = 2
NERVE = 6
