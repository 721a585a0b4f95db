"""The controls in the notebook, and the script that shows a film in the browser."""
