import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tree_sitter import Parser

from auditor.code.parse import grammar, parse
from auditor.code.repairs import PYTHON, TYPESCRIPT
from auditor.code.source import Source, Unreadable
from tests.inputs.faults import CASES, TOOL
from tests.inputs.support import source_of


def shape(node, shift=0):
    return node.type, node.start_byte - shift, node.end_byte - shift, [shape(child, shift) for child in node.children]


@pytest.mark.parametrize(("suffix", "code"), CASES)
def test_a_grammar_fault_is_repaired_and_later_code_keeps_its_place(suffix, code):
    source = source_of(f"a.{suffix}", code + TOOL[suffix])
    assert Parser(grammar(source.language)).parse(source.text).root_node.has_error
    parsed = parse(source)
    assert parsed.damaged == ()
    alone = parse(source_of(f"a.{suffix}", TOOL[suffix])).tree.root_node.children[-1]
    assert shape(parsed.tree.root_node.children[-1], len(code.encode())) == shape(alone)


def test_a_dedent_in_brackets_leaves_the_function_whole():
    [function] = parse(source_of("a.py", "def f():\n    a = (1 +\n2)\n    run(a)\n")).tree.root_node.children
    assert function.child_by_field_name("body").named_child_count == 2


def test_a_real_error_is_reported_and_a_fault_beside_it_is_still_repaired():
    source = source_of("a.py", "lazy import json\n\n\n\n\nx = 1 $ 2\n")
    assert [source.location(*error).line for error in parse(source).damaged] == [6]


def nested(levels, indent):
    return "".join(f"{indent * level}if x:\n" for level in range(levels)) + indent * levels + "'text'\n"


@pytest.mark.parametrize("indent", [" ", "\t", "    "])
def test_indents_that_would_crash_the_parser_are_refused(indent):
    assert parse(source_of("a.py", nested(499, indent))).damaged == ()
    with pytest.raises(Unreadable, match="nested indents") as caught:
        parse(source_of("a.py", nested(600, indent)))
    assert caught.value.line == 501


def test_one_long_indent_is_not_nesting():
    assert parse(source_of("a.py", "x = [\n" + " " * 5000 + "1]\n")).damaged == ()


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(CASES), st.integers(0, 20), st.integers(0, 120)), max_size=5))
def test_repairs_keep_every_offset(pieces):
    text = "\n".join(code[start:end] for (_, code), start, end in pieces).encode()
    assert {len(repair(text, [(0, len(text))])) for repair in PYTHON + TYPESCRIPT} == {len(text)}
    for language in ("python", "tsx"):
        assert parse(Source("a", language, text)).tree.root_node.end_byte <= len(text)


def test_a_repair_leaves_operators_beside_the_fault_alone():
    source = source_of("a.tsx", "const a = asked && <p>Tom & Jerry</p>;")
    operator = source.text.index(b"&&")
    assert parse(source).tree.root_node.descendant_for_byte_range(operator, operator + 2).type == "&&"
