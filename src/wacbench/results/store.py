"""Where results lie: in a results folder under their keys, or in the reference under budgets."""

from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from wacbench.errors import DamagedFileError
from wacbench.locations import folder_name
from wacbench.results.formats import FILE_NAMES, read_result
from wacbench.results.job import Job
from wacbench.results.record import Result
from wacbench.results.reference_folder import reference_folder

FOLDERS = {"pretrain": "autoencoders", "fit": "runs", "trial": "trials"}
SHELF = "earlier"


@dataclass(frozen=True)
class Store:
    folder: Path
    # The reference keeps one result for each seed, which outlives edits to the code.
    is_reference: bool = False
    # By key: the reference's runs that stand in for this store's.
    borrowed: dict[str, Path] = field(default_factory=dict)

    def path(self, job: Job) -> Path:
        names = filter(None, (job.experiment, job.dataset, job.method, job.case))
        place = Path(*map(folder_name, names), f"seed-{job.seed}")
        place = job.budget / place if self.is_reference else place / job.key
        own = self.folder / FOLDERS[job.step] / place / FILE_NAMES[job.step]
        return self.borrowed.get(job.key, own)

    def paths(self) -> list[Path]:
        """Of all its runs and trials."""
        patterns = "runs/*/*/*/*/record.json", "trials/*/*/*/*/*/trial.json"
        return [path for pattern in patterns for path in sorted(self.folder.glob(pattern))]

    def read(self, job: Job, data_digest: str | None, path: Path | None = None) -> Result:
        """The result, if it is whole and is really this job's, on this data."""
        path = path or self.path(job)
        result = read_result(path)
        if job.key in self.borrowed:
            # A card that is based on a bundled method has that method's runs under its own name.
            named = result.job.model_copy(update={"method": job.method})
            result = result.updated(source="reference", job=named)
        elif result.job.key != job.key:
            raise DamagedFileError(path, f"it is another run's: {result.job}")
        if data_digest not in (None, result.record.data_digest):
            raise DamagedFileError(path, "it was made from other data")
        return result

    def shelved(self, job: Job) -> list[Path]:
        """The job's results from other data or code. Each counts again if that edit is undone."""
        path = self.path(job)
        return sorted(path.parents[1].glob(f"{SHELF}/{job.key}-*/{path.name}"))

    def shelve(self, job: Job) -> None:
        folder = self.path(job).parent
        (shelf := folder.with_name(SHELF)).mkdir(exist_ok=True)
        places = (shelf / f"{job.key}-{number}" for number in count(1))
        folder.rename(next(place for place in places if not place.exists()))


def reference_store(folder: Path | None = None) -> Store:
    return Store(folder or reference_folder(), is_reference=True)
