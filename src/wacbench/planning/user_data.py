"""A user's file is read while planning, so that any fault in it shows before a job starts."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from wacbench.datasets.card import DatasetCard
from wacbench.datasets.own.files import check_file, image_files
from wacbench.datasets.own.options import FileOptions
from wacbench.datasets.store import Prepared
from wacbench.errors import DamagedFileError, naming
from wacbench.locations import cache_folder, folder_name
from wacbench.planning.plan import preparing_code
from wacbench.storage import Format, digest, file_digest, read_json, write_json

DATA_CARD = Format("data card", 1)


def short_names(paths: Sequence[str]) -> dict[str, str]:
    """Each file's name, or its path as given where two have the same."""
    counts = Counter(Path(path).name for path in paths)
    return {path: Path(path).name if counts[Path(path).name] == 1 else path for path in paths}


def _content_digest(path: Path) -> str:
    if not path.is_dir():
        return file_digest(path)
    return digest({str(file.relative_to(path)): file_digest(file) for file in image_files(path)})


def user_dataset(name: str, given: str, options: FileOptions) -> tuple[DatasetCard, Prepared]:
    paths = [Path(file).expanduser().resolve() for file in (given, options.labels) if file]
    for path in paths:
        with naming(path):
            check_file(path)
    if options.labels:
        options = options.model_copy(update={"labels": str(paths[1])})
    # A file's name says how to read it.
    contents = [(path.name, _content_digest(path)) for path in paths]
    recipe = digest([contents, options.model_dump(exclude={"labels"}), preparing_code()])
    prepared = Prepared(cache_folder() / "prepared" / folder_name(name) / recipe[:16])
    card_path, card = prepared.folder / "card.json", None
    with suppress(FileNotFoundError, DamagedFileError):
        card = DatasetCard(**read_json(card_path, DATA_CARD))
    if card is None or not (prepared.exists() and prepared.originals_path.exists()):
        card = prepared.prepare_own(paths[0], options)
        write_json(card_path, DATA_CARD, card.model_dump())
    source = {"path": str(paths[0]), **options.model_dump()}
    return card.model_copy(update={"title": name, "options": source}), prepared
