"""Every case of the cubic eight-puzzle."""

import itertools


def all_cube_cases() -> str:
    """All 531,441 cases: 9 starts, 9 empty cells and 3^8 colourings."""
    patterns = []
    for empty, colours in itertools.product(range(9), itertools.product("WRB", repeat=8)):
        cells = [*colours[:empty], "E", *colours[empty:]]
        patterns.append("".join(" ".join(cells[row : row + 3]) + "\n" for row in (0, 3, 6)))
    return "".join(f"{x} {y}\n{rows}" for y in (1, 2, 3) for x in (1, 2, 3) for rows in patterns) + "0 0\n"
