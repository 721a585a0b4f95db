"""Every judgement of what a run meant. Each must hold for the whole run, or is not made."""
