"""The course's exercises. In each module, `EXERCISES` maps a name to an exercise or a judge."""
