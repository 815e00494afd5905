"""Translation memories in the TMX format."""

from collections.abc import Iterator

from mwealign.files.inputs import Input
from mwealign.files.xml_parsing import text_of, xml_records

_NATIVE_CODE = ("bpt", "ept", "it", "ph", "ut")  # the original file's markup, not its text


def translation_units(source: Input) -> Iterator[tuple[int, list[tuple[str, str]]]]:
    """Each unit's line, and its segments with their language tags."""
    for line, unit in xml_records(source.path, source.chunks(), ["tu"]):
        yield (
            line,
            [
                (variant.get("lang", ""), text_of(segment, _NATIVE_CODE))
                for variant in unit.iter("tuv")
                for segment in variant.iter("seg")
            ],
        )
