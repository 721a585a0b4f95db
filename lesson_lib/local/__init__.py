"""Local search, from its landscapes and algorithms to its animations."""
