"""Turns the bytes of a text file into a string, however an editor saved it."""

import codecs

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SAMPLE_BYTES = 4096


def detect_encoding(data: bytes) -> tuple[str, bytes]:
    """The codec of a file and its byte order mark, which may be empty. Single-byte encodings count as UTF-8."""
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return codec, mark
    sample = data[:_SAMPLE_BYTES]
    if b"\0" in sample:
        # In UTF-16 the high byte of each ASCII character is zero, and the low byte is not.
        even, odd = sample[0::2].count(0), sample[1::2].count(0)
        if max(even, odd) * 8 > len(sample) and min(even, odd) * 8 < max(even, odd):
            return ("utf-16-be" if even > odd else "utf-16-le"), b""
    return "utf-8", b""


def decode_text(data: bytes) -> str:
    """The text of a file, with no byte order mark and with LF line ends. Never raises.

    Each byte that is not part of a UTF-8 sequence is read as Windows-1252, which covers Latin-1.
    """
    codec, mark = detect_encoding(data)
    body = data[len(mark) :]
    if codec != "utf-8":
        return normalize_newlines(body.decode(codec, "replace"))
    try:
        text = body.decode()
    except UnicodeDecodeError:
        strays = {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)}
        text = body.decode("utf-8", "surrogateescape").translate(strays)
    return normalize_newlines(text)


def normalize_newlines(text: str) -> str:
    """Turns CRLF and a lone CR into LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
