"""Readers for other people's benchmark files."""

import csv


def scenarios(shared, name):
    """(start, goal, length) for each line of a Moving AI scenario file, whose x is the column."""
    lines = (shared / "movingai" / f"{name}.map.scen").read_text().splitlines()[1:]
    fields = (line.split()[4:] for line in lines if line.strip())
    return [((int(y), int(x)), (int(v), int(u)), float(length)) for x, y, u, v, length in fields]


def rows(shared, name):
    with (shared / name).open(newline="") as file:
        return list(csv.DictReader(file))
