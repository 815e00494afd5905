"""The sizes past which input is refused."""

MAX_DIMENSIONS = 16_384


MAX_TOKEN_BYTES = 1 << 20


MAX_ENTRY_CHARACTERS, MAX_ENTRY_WORDS = 1000, 64


MAX_ORDER = 20


# An archive may unpack to this many times its size, and a small one to `MIN_UNPACKED_BYTES`.
MAX_PACKING_RATIO, MIN_UNPACKED_BYTES = 200, 1 << 28
MAX_ARCHIVE_DEPTH = 3


# Of what is read whole: an unpacked workbook or Word file, and the markup of a document.
MAX_DOCUMENT_BYTES, MAX_MARKUP_BYTES = 1 << 30, 1 << 26
MAX_SHEET_CELLS = 20_000_000


MAX_XML_DEPTH, MAX_ENTITY_CHARACTERS = 200, 200
MAX_HTML_DEPTH = 10_000
MAX_JSON_CHARACTERS = 1 << 26


MAX_PAIRS_OF_ENTRY = 10_000
