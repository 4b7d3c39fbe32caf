from collections.abc import Iterable, Sequence


def print_table(head: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    cells = [[f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in rows]
    lines = [f"| {' | '.join(row)} |" for row in (head, *cells)]
    print(lines[0], "|" + "---|" * len(head), *lines[1:], "", sep="\n", flush=True)
