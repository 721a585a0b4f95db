"""From a function to the steps of its search. docs/architecture.md gives the order to read in."""
