"""L2: grasers."""
