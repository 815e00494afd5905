"""How the results of commands are printed."""

import json
from collections.abc import Mapping
from typing import Any


class Result:
    """A result whose `__str__` is what the command prints. A prompt or notebook shows the same."""

    def __init_subclass__(cls) -> None:
        # Set on each class, so that `dataclass` does not add its own.
        if "__repr__" not in vars(cls):
            cls.__repr__ = cls.__str__  # type: ignore[method-assign]


def as_json(result: Any) -> str:
    """A result's fields as the keys of an object."""

    def plain(value: Any) -> dict[str, Any]:
        return {k: v for k, v in vars(value).items() if v is not None or k != "comparison"}

    return json.dumps(result, default=plain, ensure_ascii=False, indent=2)


def listed_counts(label: str, counts: Mapping[str, int]) -> str:
    """A further line with the first twenty counts, or nothing if there are none."""
    listed = ", ".join(f"{name} {count:,}" for name, count in list(counts.items())[:20])
    return f"\n{label}: {listed}" if counts else ""


def table(rows: list[list[str]]) -> str:
    """Labels to the left, figures to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = (
        "   ".join([label.ljust(first), *map(str.rjust, cells, widths, strict=True)])
        for label, *cells in rows
    )
    return "\n".join(line.rstrip() for line in lines)
