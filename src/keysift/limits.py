"""Sizes past which input is refused, all well above real use."""

MAX_DOCUMENT_CHARACTERS = 20_000_000
MAX_TOKEN_CHARACTERS = 100_000
MAX_UNPACKED_BYTES = 4 * 1024**3
MAX_JSON_DEPTH = 100
MAX_ARCHIVE_DEPTH = 5
# One line of a table, or a JSON file that is not JSON Lines: either is held in memory whole.
MAX_RECORD_CHARACTERS = 250_000_000
