"""The reference as a wheel carries it. `make test-wheel` runs from a real one."""

import tarfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from wacbench.results.reference_folder import unpacked


@pytest.fixture
def archive_of(tmp_path, monkeypatch):
    monkeypatch.setenv("WACBENCH_CACHE", str(tmp_path / "cache"))

    def pack(text):
        (record := tmp_path / "record.json").write_text(text)
        with tarfile.open(path := tmp_path / f"{text}.tar.xz", "w:xz") as archive:
            archive.add(record, "runs/record.json")
        return path

    return pack


def test_an_upgrade_does_not_read_the_earlier_wheels_reference(archive_of):
    folders = [unpacked(archive_of(text)) for text in ("old", "new")]
    assert [(folder / "runs/record.json").read_text() for folder in folders] == ["old", "new"]


def test_several_readers_can_be_the_first(archive_of):
    with ThreadPoolExecutor(4) as pool:
        (folder,) = set(pool.map(unpacked, [archive_of("one")] * 4))
    assert (folder / "runs/record.json").read_text() == "one"


def test_an_interrupted_unpacking_is_done_again(archive_of, monkeypatch):
    archive, extract = archive_of("one"), tarfile.TarFile.extractall

    def interrupted(files, folder, **options):
        extract(files, folder, **options)
        (folder / "runs/record.json").write_text("")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(tarfile.TarFile, "extractall", interrupted)
        with pytest.raises(KeyboardInterrupt):
            unpacked(archive)
    assert (unpacked(archive) / "runs/record.json").read_text() == "one"
