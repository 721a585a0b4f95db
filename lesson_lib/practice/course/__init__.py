"""The course's exercises. Every module here has a dictionary `EXERCISES`, from name to exercise."""
