from rules.designs.system_type import Equipment, SystemType, per_mass, share_of_ship

FEATURE = Equipment({"reflex": SystemType("reflex field", "defences", share_of_ship(10, least=10), per_mass(6))})
