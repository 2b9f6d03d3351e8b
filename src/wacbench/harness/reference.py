"""Where the committed reference runs are, and when one may stand in for a run."""

from pathlib import Path

from wacbench.harness.cards import Settings
from wacbench.harness.estimators import describe
from wacbench.harness.plan import FitJob
from wacbench.locations import project_root


def reference_folder() -> Path:
    return project_root() / "results" / "reference"


def place_in(reference: Path, job: FitJob) -> Path:
    cell = reference / "runs" / job.budget / job.folder.parents[2].name / job.folder.parents[1].name
    return cell / f"seed-{job.seed}" / job.result_name


def mismatch(made: FitJob, estimator: str, revision: int, settings: Settings) -> str | None:
    """Why a reference run is not one of this class, revision and settings. Code plays no part."""
    if (made.estimator, made.revision) != (estimator, revision):
        return f"it is revision {made.revision} of {made.estimator}, not the card's"
    if changed := changed_settings(estimator, made.settings, settings):
        return f"its settings are not the card's ({', '.join(changed)})"
    return None


def changed_settings(estimator: str, used: Settings, wanted: Settings) -> list[str]:
    if used.keys() < wanted.keys():
        # A setting added since then counts as its default.
        used = describe(estimator, used, n_rows=1).settings
    return [name for name in used | wanted if used.get(name) != wanted.get(name)]
