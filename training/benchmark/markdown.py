"""Tables for the docs."""

from collections.abc import Iterable, Mapping, Sequence


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def cell(found: Mapping[str, float] | None, interval: bool = True) -> str:
    if not found:
        return ""
    bounds = f" ({found['low']} to {found['high']})" if interval and "low" in found else ""
    return f"{found['value']}{bounds}"
