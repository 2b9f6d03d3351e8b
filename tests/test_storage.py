import numpy as np
import pytest

from wacbench.errors import DamagedFileError, WacbenchError
from wacbench.storage import Format, read_arrays, read_json, replacing, write_arrays, write_json

FORM = Format("thing", 1)


def test_arrays_and_facts_come_back(tmp_path):
    transposed = np.arange(6.0).reshape(2, 3).T
    write_arrays(tmp_path / "a", FORM, {"x": transposed}, {"k": [1]})
    arrays, facts = read_arrays(tmp_path / "a", FORM)
    assert (arrays["x"].tolist(), facts) == (transposed.tolist(), {"k": [1]})


def test_every_truncation_and_altered_value_is_detected(tmp_path):
    path = tmp_path / "a"
    write_arrays(path, FORM, {"x": np.arange(4)}, {"rows": 4})
    whole = path.read_bytes()
    variants = [whole[:length] for length in range(len(whole))]
    variants += [whole[:-1] + b"\x01", whole.replace(b'rows\\": 4', b'rows\\": 5')]
    for content in variants:
        path.write_bytes(content)
        with pytest.raises(DamagedFileError, match=str(path)):
            read_arrays(path, FORM)


@pytest.mark.parametrize("content", [b"", b"[]", b"null", b"{}", b"\xff\xfe"])
def test_other_json_is_damage(tmp_path, content):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(DamagedFileError):
        read_json(tmp_path / "a", FORM)


def test_a_newer_format_asks_for_an_upgrade(tmp_path):
    write_json(tmp_path / "a", Format("thing", 2), {})
    with pytest.raises(WacbenchError, match="upgrade wacbench") as caught:
        read_json(tmp_path / "a", FORM)
    assert not isinstance(caught.value, DamagedFileError)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "a"
    path.write_text("old")
    with pytest.raises(OSError, match="full"), replacing(path) as scratch:
        scratch.write_text("ne")
        raise OSError("full")
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("a", "old")]
