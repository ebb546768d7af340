from collections import Counter

from auditor.data import data_path, load_yaml

PARTS = [load_yaml(file) for file in data_path("rules", "vocabulary").glob("*.yaml")]


def test_no_file_hides_a_key_of_another():
    keys = Counter(
        (section, key) for part in PARTS for section in ("sets", "patterns") for key in part.get(section, ())
    )
    assert [key for key, count in keys.items() if count > 1] == []


def test_no_section_is_misspelt():
    assert {section for part in PARTS for section in part} == {"sets", "patterns", "switches", "triggers"}
