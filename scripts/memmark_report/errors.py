"""The one way to fail, and the limits past which input is refused."""

MAX_FILE_BYTES = 4 << 30
MAX_LINE_BYTES = 16 << 20
MAX_STACK_DEPTH = 10_000
MAX_REGION_DEPTH = 10_000
MAX_FRAMES = 1_000_000  # a frame is one Unicode character of a path
# Compressed input may unpack to this size whatever its ratio, and beyond it only at this ratio.
FREE_UNPACKED_BYTES = 64 << 20
MAX_UNPACK_RATIO = 250


class ReportError(Exception):
    """Unusable input or options. The message is one line that names the cause."""
