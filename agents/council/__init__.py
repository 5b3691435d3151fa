"""A council: models in distinct roles, who debate in rounds and in structured messages."""
