"""Pictures of a problem, and animations of a run."""
