"""The pairs that users have approved and rejected, as a space's manifest holds them."""

from collections.abc import Mapping
from typing import Any

from mwealign.dictionary.reading import Pair


def stored_verdicts(manifest: Mapping[str, Any], source: str, target: str) -> dict[Pair, bool]:
    """Whether each pair is approved. A verdict holds in both directions."""
    return {
        (record["terms"][source], record["terms"][target]): record["approved"]
        for record in manifest.get("verdicts", [])
        if record["terms"].keys() == {source, target}
    }


def with_verdicts(
    manifest: Mapping[str, Any], source: str, target: str, verdicts: Mapping[Pair, bool]
) -> dict[str, Any]:
    """The manifest with these verdicts too, in place of any earlier ones on the same pairs."""
    kept = [
        record
        for record in manifest.get("verdicts", [])
        if (record["terms"].get(source), record["terms"].get(target)) not in verdicts
    ]
    new = [
        {"terms": {source: left, target: right}, "approved": is_approved}
        for (left, right), is_approved in verdicts.items()
    ]
    return {**manifest, "verdicts": kept + new} if new else dict(manifest)
