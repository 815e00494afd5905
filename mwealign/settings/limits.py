"""The sizes past which input is refused."""

MAX_DIMENSIONS = 16_384


MAX_TOKEN_BYTES = 1 << 20


MAX_ENTRY_CHARACTERS, MAX_ENTRY_WORDS = 1000, 64


MAX_ORDER = 20
