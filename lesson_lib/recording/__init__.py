"""From a function and a problem to a trace of what the function did."""
