"""Asks a card's class what it takes, and how long it trains."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from wacbench.cards.methods import MethodCard, Settings, method_card
from wacbench.datasets.card import DatasetCard
from wacbench.errors import WacbenchError
from wacbench.jobs import estimators, workers
from wacbench.jobs.estimators import Description
from wacbench.jobs.fingerprints import ABSENT, INSTALLED, OWN, folder_digest
from wacbench.jobs.journal import LIBRARIES, files_read
from wacbench.jobs.watching import watching
from wacbench.locations import PACKAGE, cache_folder
from wacbench.storage import Format, digest, read_json, write_json

DESCRIPTION = Format("description", 2)
MAX_DENSE_BYTES = 4 * 10**9
Question = tuple[MethodCard, DatasetCard, Settings]


@cache
def methods_code() -> str:
    """For what planning caches: of all that a bundled class and its description can depend on."""
    return folder_digest(*(PACKAGE / name for name in ("methods", "submitted", "nn", "jobs")))


def describe(card: MethodCard, data: DatasetCard, settings: Settings) -> Description:
    """Of a bundled class. Cached, because importing torch takes longer than all of planning."""
    interface = card.model_dump(include={"estimator", "arguments", "takes", "features", "dtype"})
    key = digest([interface, methods_code(), repr(settings), data.shape, data.image_shape])
    path = cache_folder() / "descriptions" / f"{key[:24]}.json"
    with suppress(FileNotFoundError, WacbenchError):
        return Description(**read_json(path, DESCRIPTION))
    found = estimators.describe(card, data, settings)
    with suppress(OSError):
        write_json(path, DESCRIPTION, found.model_dump())
    return found


def describe_all(
    questions: Sequence[Question], budget: str, names: Sequence[str]
) -> list[Description]:
    """Of one class. A user's is imported in a process of its own. `names` are the data sets'."""
    if all(card.is_bundled for card, _, _ in questions):
        answers = [describe(*question) for question in questions]
    else:
        answers = workers.call(partial(_answers, questions), fork=False)
    for (_, data, _), name, found in zip(questions, names, answers, strict=True):
        features, dtype = found.interface["features"], found.interface["dtype"]
        needs_codes = features == "codes" or "autoencoder" in found.interface["takes"]
        if needs_codes and not found.pretraining:
            owner = method_card("ae-gmm")
            shared = describe(owner, data, owner.settings_for(budget, name, data))
            found.pretraining, found.pretraining_steps = (
                shared.pretraining,
                shared.pretraining_steps,
            )
        size = data.shape[0] * data.shape[1] * (4 if dtype == "float32" else 8)
        if features == "dense" and data.kind == "text" and size > MAX_DENSE_BYTES:
            raise WacbenchError(
                f"{name} is sparse, and would take {size / 1e9:.1f} GB as dense rows; the limit "
                f"is {MAX_DENSE_BYTES / 1e9:.0f}. Give it a card with features: stored or codes"
            )
    return answers


def _answers(questions: Sequence[Question]) -> list[Description]:
    modules = _modules_of(questions[0][0])
    libraries = [
        name
        for name in sys.modules
        if name.partition(".")[0] in LIBRARIES and name.count(".") <= 1 and "._" not in name
    ]
    imported = {"modules": modules, "libraries": libraries}
    return [estimators.describe(*question).model_copy(update=imported) for question in questions]


def _modules_of(card: MethodCard) -> str:
    """A record shows that a file has changed, but not that an import now finds another file."""
    with TemporaryDirectory() as scratch:
        with watching(journal := Path(scratch, "job/checkpoints/journal"), card.folder):
            estimators.load_class(card)
        read = files_read(journal, card.folder)
    names = [name for name in read if name.endswith(".py") and read[name] != ABSENT]
    return digest([name for name in names if not name.startswith((OWN, INSTALLED))])[:8]
