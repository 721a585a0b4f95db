"""What is searched for a path: mazes, graphs and puzzles, and their files."""
