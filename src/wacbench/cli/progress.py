"""Shows how far a run is: a live bar on a terminal, and a line for each job elsewhere."""

import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console, Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text

from wacbench.engine.messages import Display
from wacbench.jobs.checkpoints import steps_taken
from wacbench.jobs.logs import last_message
from wacbench.jobs.task import Task

# What a job costs besides its training, counted in steps.
OVERHEAD_STEPS = 100
# Without a terminal, quick jobs share a line.
SECONDS_BETWEEN_LINES = 2.0
# After so long without a line, it says what the running jobs are at.
SECONDS_OF_SILENCE = 60.0
SHOWN_JOBS = 4


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Nobody reads on, as after `| head`. rich would exit, in the midst of a job's thread."""
        self.quiet = True


class Progress(Display):
    shows_logs = False

    def __init__(self, tasks: Mapping[str, Task]) -> None:
        self._costs = {key: task.steps + OVERHEAD_STEPS for key, task in tasks.items()}
        self._done: set[str] = set()
        self._running: dict[str, Task] = {}
        # A resumed job's earlier steps took none of this run's time.
        self._steps_before: dict[str, int] = {}
        # Of the first job. Fetching and embedding come before it, and say nothing of the pace.
        self._started = self._printed = time.monotonic()
        self._lock, self._console = threading.Lock(), _Console(file=sys.stderr)

    @contextmanager
    def shown(self) -> Iterator[None]:
        ended = threading.Event()
        if not self._console.is_terminal:
            threading.Thread(target=self._break_silences, args=[ended], daemon=True).start()
        try:
            with Live(console=self._console, get_renderable=self._bar, transient=True):
                yield
        finally:
            ended.set()

    @contextmanager
    def running(self, task: Task) -> Iterator[None]:
        if not self._steps_before:
            self._started = time.monotonic()
        self._steps_before[task.job.key] = steps_taken(task.files.checkpoints)
        self._running[task.job.key] = task
        try:
            yield
            self._done.add(task.job.key)
        finally:
            with self._lock:
                del self._running[task.job.key]
                now, last = time.monotonic(), self._done >= self._costs.keys()
                if not self._console.is_terminal and (
                    last or now - self._printed > SECONDS_BETWEEN_LINES
                ):
                    self._printed = now
                    self.say(self._line(self._share()))

    def say(self, message: str) -> None:
        self._console.print(Text(message), soft_wrap=True)

    def _break_silences(self, ended: threading.Event) -> None:
        while not ended.wait(SECONDS_OF_SILENCE / 10):
            if time.monotonic() - self._printed > SECONDS_OF_SILENCE and self._running:
                self._printed = time.monotonic()
                self.say("\n".join([self._line(self._share()), *self._doings()]))

    def _doings(self) -> list[str]:
        messages = [last_message(task.files.log) for task in [*self._running.values()][:SHOWN_JOBS]]
        return [f"  {message}" for message in messages if message]

    def _share(self) -> float:
        done = sum(self._costs.get(key, 0) for key in tuple(self._done))
        for key, task in [*self._running.items()]:
            steps = steps_taken(task.files.checkpoints) - self._steps_before[key]
            done += min(max(steps, 0), task.steps)
        return done / max(sum(self._costs.values()), 1)

    def _line(self, share: float) -> str:
        line = f"{len(self._done)} of {len(self._costs)} jobs done"
        if 0 < share < 1:
            left = (time.monotonic() - self._started) * (1 - share) / share
            line += f", about {timedelta(seconds=round(left))} left"
        running = [str(task.job) for task in [*self._running.values()]]
        more = len(running) - SHOWN_JOBS
        shown = ", ".join(running[:SHOWN_JOBS])
        if more > 0:
            shown += f" and {more} more"
        return f"{line}; running: {shown}" if running else line

    def _bar(self) -> Group:
        if not (self._costs and self._console.is_terminal):
            return Group()
        share = self._share()
        lines = "\n".join([f" {self._line(share)}", *self._doings()])
        return Group(ProgressBar(1, share, width=40), Text(lines))
