"""The controls in the notebook, and the script that shows an animation in the browser."""
