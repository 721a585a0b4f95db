"""Pictures of a problem, and films of a trace."""
