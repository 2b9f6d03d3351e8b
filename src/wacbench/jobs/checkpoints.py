"""The monitor that a job gives to training: progress to its log, checkpoints to its folder."""

import json
import logging
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from wacbench.errors import DamagedFileError
from wacbench.jobs.recording import RecordingMonitor
from wacbench.nn.monitor import Checkpoint
from wacbench.results.history import StageHistory
from wacbench.storage import Format, read_arrays, set_aside, write_arrays

log = logging.getLogger(__name__)

CHECKPOINT, SNAPSHOTS = Format("checkpoint", 1), "history/snapshots"
# By stage, the last step that it has reported.
STEPS_FILE, SECONDS_BETWEEN_STEP_COUNTS = "steps.json", 5.0


def steps_taken(folder: Path) -> int:
    """Over all stages of the job whose checkpoints lie in `folder`."""
    return sum(_steps_by_stage(folder).values())


def _steps_by_stage(folder: Path) -> dict[str, int]:
    # The job may be writing it just now.
    with suppress(OSError, ValueError):
        return dict(json.loads((folder / STEPS_FILE).read_text("utf-8")))
    return {}


class CheckpointingMonitor(RecordingMonitor):
    """`owner` stands for the job and its inputs. A checkpoint with another owner is not used."""

    def __init__(self, folder: Path, owner: str, n_rows: int | None = None) -> None:
        super().__init__(n_rows)
        self._folder, self._owner = folder, owner
        self._interval = float(os.environ.get("WACBENCH_CHECKPOINT_SECONDS", 60))
        self._started = self._saved = self._counted = time.monotonic()
        self._steps = _steps_by_stage(folder)
        self._cpu_started = time.process_time()
        for leftover in folder.glob(".*.partial"):
            leftover.unlink()

    @property
    def seconds(self) -> float:
        """Time spent on this job, counting earlier attempts up to their last checkpoint."""
        return time.monotonic() - self._started - float(self.recording_seconds[0])

    @property
    def cpu_seconds(self) -> float:
        """The same in processor time, which other work on the machine inflates far less."""
        return time.process_time() - self._cpu_started - float(self.recording_seconds[1])

    def say(self, message: str) -> None:
        log.info("%s", message)

    def progress(self, stage: str, step: int, steps: int, losses: Sequence[float]) -> None:
        super().progress(stage, step, steps, losses)
        self._steps[stage] = step
        if time.monotonic() - self._counted >= SECONDS_BETWEEN_STEP_COUNTS:
            self._counted = time.monotonic()
            (self._folder / STEPS_FILE).write_text(json.dumps(self._steps), "utf-8")

    def wants_checkpoint(self, finished: bool) -> bool:
        return finished or time.monotonic() - self._saved >= self._interval

    def save(self, stage: str, checkpoint: Checkpoint) -> None:
        snapshots, history = self.history.stages.get(stage, StageHistory()).stored(SNAPSHOTS)
        facts = {
            "history": history if stage in self.history.stages else None,
            "owner": self._owner,
            "job_seconds": self.seconds,
            "job_cpu_seconds": self.cpu_seconds,
            "stage": checkpoint.facts,
        }
        write_arrays(self._path(stage), CHECKPOINT, checkpoint.arrays | snapshots, facts)
        self._saved = time.monotonic()

    def load(self, stage: str) -> Checkpoint | None:
        path = self._path(stage)
        if not path.exists():
            return None
        try:
            arrays, facts = read_arrays(path, CHECKPOINT)
            if facts["owner"] != self._owner:
                raise DamagedFileError(path, "it was made by another job, or from other inputs")
        except DamagedFileError as error:
            set_aside(path)
            log.warning("%s; %s starts again", error, stage)
            return None
        self._started = min(self._started, time.monotonic() - facts["job_seconds"])
        self._cpu_started = min(self._cpu_started, time.process_time() - facts["job_cpu_seconds"])
        if history := facts.get("history"):
            self.history.stages[stage] = StageHistory.restored(SNAPSHOTS, arrays, history)
            arrays.pop(SNAPSHOTS, None)
        step = facts["stage"].get("step")
        log.info("%s: resumed %s", stage, f"at step {step:,}" if step else "after its end")
        return Checkpoint(arrays, facts["stage"])

    def _path(self, stage: str) -> Path:
        return self._folder / f"{stage}.safetensors"
