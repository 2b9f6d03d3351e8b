"""The stored form of a shared auto-encoder."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter

from wacbench.errors import DamagedFileError
from wacbench.harness.plan import PretrainJob
from wacbench.storage import Arrays, Format, read_arrays, write_arrays

if TYPE_CHECKING:
    from wacbench.nn.autoencoder import AutoEncoder
    from wacbench.nn.pretraining import Pretraining

AUTOENCODER = Format("autoencoder", 1)


def pretraining_of(job: PretrainJob) -> "Pretraining":
    from wacbench.nn.pretraining import Pretraining

    return TypeAdapter(Pretraining).validate_python(job.settings)


@dataclass(frozen=True)
class StoredAutoEncoder:
    job: PretrainJob
    data_digest: str
    # Empty if the pretraining failed, and then `facts["cause"]` says why.
    weights: Arrays
    facts: dict[str, Any]

    def write(self, path: Path) -> None:
        header = {"job": self.job.model_dump(), "data_digest": self.data_digest, "run": self.facts}
        write_arrays(path, AUTOENCODER, self.weights, header)

    @classmethod
    def read(cls, path: Path, job: PretrainJob, data_digest: str | None) -> "StoredAutoEncoder":
        weights, header = read_arrays(path, AUTOENCODER)
        if header["job"] != job.model_dump():
            raise DamagedFileError(path, "it was made by another job")
        if data_digest not in (None, header["data_digest"]):
            raise DamagedFileError(path, "it was trained on other data")
        return cls(job, header["data_digest"], weights, header["run"])

    def network(self, n_features: int) -> "AutoEncoder":
        import torch

        autoencoder = pretraining_of(self.job).untrained(n_features)
        autoencoder.load_state_dict({k: torch.tensor(v) for k, v in self.weights.items()})
        return autoencoder.eval()
