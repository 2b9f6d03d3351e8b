"""The committed reference runs.

One stays valid while its settings, its data and its card's revision are unchanged.
Its code digest plays no part.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

from wacbench.analysis.reference_trials import add_trials, trial_paths
from wacbench.analysis.scoring import score
from wacbench.datasets.card import dataset_card, dataset_names
from wacbench.errors import DamagedFileError, WacbenchError
from wacbench.harness.cards import method_card, method_names
from wacbench.harness.estimators import describe
from wacbench.harness.plan import FitJob
from wacbench.harness.records import Record, predictions_path, read_record, read_run, write_run
from wacbench.harness.reference import mismatch, place_in
from wacbench.harness.run_planning import prepared_data

# Seeds from here up are for trying settings out, and are never reported.
FIRST_TUNING_SEED = 100


def record_paths(folder: Path) -> list[Path]:
    """Of a results folder or of the reference: both keep their runs four levels down."""
    return sorted(folder.glob("runs/*/*/*/*/record.json"))


def outdated_because(job: FitJob) -> str | None:
    if job.method not in method_names() or job.dataset not in dataset_names():
        return "its method or data set has no card"
    card, data = method_card(job.method), dataset_card(job.dataset)
    wanted = card.settings_for(job.budget, job.dataset, data)
    settings = describe(card.estimator, wanted, data.shape[0]).settings
    return mismatch(job, card.estimator, card.revision, settings)


def valid_records(reference: Path) -> tuple[list[Record], list[str]]:
    """The valid records, and a line for each of the others."""
    records, left_out = [], []
    for record in map(read_record, record_paths(reference)):
        if reason := outdated_because(record.job):
            left_out.append(f"{record.job} is outdated: {reason}")
        else:
            records.append(record)
    records.sort(key=lambda r: (r.job.budget, r.job.dataset, r.job.method, r.job.seed))
    return records, left_out


def add_runs(folders: Iterable[Path], reference: Path) -> Iterator[tuple[bool, str]]:
    """Whether each run was added, and a line about it.

    A valid run is never replaced, so that no result can be swapped for a luckier one.
    """
    for folder in folders:
        if not (paths := record_paths(folder)) and not trial_paths(folder):
            raise WacbenchError(f"{folder} holds no finished runs")
        # Of a run made again after an edit to the code, the newest counts.
        for path in sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True):
            try:
                yield _add_run(path, reference)
            except DamagedFileError as error:
                yield False, f"refused: {error}"
        yield from add_trials(folder, reference)


def _add_run(path: Path, reference: Path) -> tuple[bool, str]:
    record, predictions = read_run(path)
    job = record.job
    if job.seed >= FIRST_TUNING_SEED:
        return (
            False,
            f"refused {job}: seeds from {FIRST_TUNING_SEED} up are for trying settings out",
        )
    if reason := outdated_because(job):
        return False, f"refused {job}: {reason}"
    data = dataset_card(job.dataset)
    labels, data_digest = prepared_data(job.dataset, data).ensured(data).labels()
    if record.data_digest != data_digest:
        return False, f"refused {job}: it was made from other data"

    target = place_in(reference, job)
    if target.exists():
        present = read_record(target)
        if present.data_digest == data_digest and not outdated_because(present.job):
            return False, f"kept {job}: the reference has it already"
        predictions_path(target).unlink(missing_ok=True)
    write_run(target, record.model_copy(update={"scores": score(labels, predictions)}), predictions)
    return True, f"added {job}"
