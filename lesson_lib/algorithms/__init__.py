"""The algorithms. None of them draws or logs: recording watches them from outside."""
