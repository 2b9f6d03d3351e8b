"""The monitor that a job gives to training: progress to its log, checkpoints to its folder."""

import logging
import os
import shutil
import time
from pathlib import Path

from wacbench.errors import DamagedFileError
from wacbench.jobs.recording import RecordingMonitor
from wacbench.nn.monitor import Checkpoint
from wacbench.results.history import StageHistory
from wacbench.storage import Format, read_arrays, set_aside, write_arrays

log = logging.getLogger(__name__)

CHECKPOINT, SNAPSHOTS = Format("checkpoint", 1), "history/snapshots"


class CheckpointingMonitor(RecordingMonitor):
    """`owner` stands for the job and its inputs. A checkpoint with another owner is not used."""

    def __init__(self, folder: Path, owner: str, n_rows: int | None = None) -> None:
        super().__init__(n_rows)
        self._folder, self._owner = folder, owner
        self._interval = float(os.environ.get("WACBENCH_CHECKPOINT_SECONDS", 60))
        self._started = self._saved = time.monotonic()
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

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _path(self, stage: str) -> Path:
        return self._folder / f"{stage}.safetensors"
