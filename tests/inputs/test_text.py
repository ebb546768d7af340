import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.text import decode_text, detect_encoding
from tests.inputs.support import SAVED_AS

TEXT = "name = “café” — 5 €\n\nnext = 1\n"


@pytest.mark.parametrize("saved", SAVED_AS)
def test_every_way_of_saving_gives_the_same_text(saved):
    assert decode_text(SAVED_AS[saved](TEXT)) == TEXT


def test_a_stray_byte_leaves_the_utf8_around_it_alone():
    assert decode_text("é ".encode() + b"\xe9 \x81") == "é é \x81"


def test_a_few_nuls_do_not_make_utf16():
    assert detect_encoding(b"const separator = `\0`;\n") == ("utf-8", b"")


@settings(derandomize=True, deadline=None)
@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"\xff\xfe\0\0"]), st.binary())
def test_any_bytes_give_valid_text_with_plain_line_ends(mark, data):
    assert b"\r" not in decode_text(mark + data).encode()
