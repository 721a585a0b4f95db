"""The checker of a whole search: its graphs, its verdicts, and the causes that it names."""
