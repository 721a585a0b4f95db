"""What is searched: mazes, graphs, puzzles, landscapes, and their files."""
