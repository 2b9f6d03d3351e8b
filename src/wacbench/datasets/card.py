"""A data set's card: its sources, its preparation, and what the result must look like."""

from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import PositiveInt

from wacbench.locations import cache_folder, mirror_folder
from wacbench.yaml_files import Strict, Versioned, bundled_names, bundled_path, read_model

Kind = Literal["images", "dense", "text"]
KINDS = get_args(Kind)
TuningKind = Literal["tables", "shapes", "images", "text", "pretrained"]
# Between a data set's name and its encoder's.
EMBEDDED = "--"
# The label of a row that is clustered but not scored.
UNLABELLED = -1
# How the note on raw text's features starts.
WORD_COUNTS = "its features are the counts of"


class SourceFile(Strict):
    name: str
    urls: list[str] = []
    # Of a gzip file's uncompressed content, so that an archive packed again still passes.
    sha256: str | None = None
    # Of a zip file's members, by name. A name that ends in a slash is a folder, below the top one.
    members: dict[str, str] = {}


class EncoderCard(Versioned):
    """A pretrained model. Its name is that of its card."""

    title: str
    takes: Literal["images", "raw text"]
    # A name on Hugging Face's hub, or a folder.
    model: str
    revision: str
    dimensions: PositiveInt
    citation: str = ""
    max_tokens: PositiveInt = 256
    image_side: PositiveInt = 224
    # Of each colour. These are ImageNet's.
    mean: list[float] = [0.485, 0.456, 0.406]
    std: list[float] = [0.229, 0.224, 0.225]

    @property
    def recipe(self) -> dict[str, Any]:
        return self.model_dump(exclude={"title", "citation"})


class DatasetCard(Versioned):
    title: str
    # Chooses the methods' settings.
    kind: Kind
    # For the leaderboard. Settings are never chosen on the test tier.
    category: Literal["images", "tables", "word counts", "raw text", "shapes"] | None = None
    tier: Literal["development", "test"] = "development"
    shape: tuple[PositiveInt, PositiveInt]
    image_shape: tuple[PositiveInt, PositiveInt] | None = None
    # The channels of colour images lie side by side, within `image_shape`.
    channels: PositiveInt = 1
    n_classes: PositiveInt
    # None where no sizes are published.
    class_sizes: list[PositiveInt] | None = None
    class_names: list[str] = []
    citation: str = ""
    licence: str = ""
    notes: list[str] = []
    # What a user can do if its files cannot be had.
    otherwise: str = ""
    folder: str = ""
    files: list[SourceFile] = []
    reader: Literal[
        "digits", "idx", "har", "rcv1", "prepared_text", "image_archive", "files", "toys", "own"
    ]
    options: dict[str, Any] = {}
    # Only for a user's file. Without labels, `n_classes` is the number of clusters asked for.
    labelled: bool = True
    features_digest: str = ""
    # Only for pretrained features: the model, and the data that it reads.
    encoder: EncoderCard | None = None
    source: "DatasetCard | None" = None

    def local_file(self, source: SourceFile) -> Path | None:
        """In the mirror, or else among the downloads. Its content is checked when it is fetched."""
        folders = filter(None, (mirror_folder(), cache_folder() / "downloads"))
        paths = (folder / self.folder / source.name for folder in folders)
        return next((path for path in paths if path.is_file()), None)

    @property
    def is_at_hand(self) -> bool:
        """Whether no download is needed."""
        return all(map(self.local_file, self.files))

    @property
    def tuning_kind(self) -> TuningKind:
        """Which of a method's tuned settings it gets. Data of up to three columns is a shape."""
        if self.kind != "dense":
            return self.kind
        return "pretrained" if self.encoder else "shapes" if self.shape[1] <= 3 else "tables"

    def suits(self, encoder: EncoderCard) -> bool:
        return not self.encoder and encoder.takes in (self.kind, self.category)

    def embedded(self, encoder: EncoderCard) -> "DatasetCard":
        note = f"features: {encoder.model} at {encoder.revision}"
        # The model reads the texts, and not the scaled counts of their words.
        unused = ("scaling:", WORD_COUNTS) if encoder.takes == "raw text" else ()
        notes = [earlier for earlier in self.notes if not earlier.startswith(unused)]
        shape = {"kind": "dense", "shape": (self.shape[0], encoder.dimensions), "image_shape": None}
        named = {"title": f"{self.title} ({encoder.title})", "notes": [*notes, note]}
        origin = {"encoder": encoder, "source": self, "features_digest": ""}
        return self.model_copy(update=shape | named | origin)

    @property
    def summary(self) -> str:
        return self.summary_for([self.n_classes])

    def summary_for(self, clusters: list[int]) -> str:
        values = " or ".join(map(str, clusters))
        size = f"{self.shape[0]:,} rows, {self.shape[1]:,} features, K = {values}"
        size += f", taken as {self.kind} data"
        return "\n  ".join([f"{self.title}: {size}", *self.notes])

    @property
    def reader_module(self) -> str:
        return f"wacbench.datasets.readers.{self.reader}"


def dataset_names() -> list[str]:
    return bundled_names("datasets")


def encoder_cards() -> dict[str, EncoderCard]:
    paths = {
        n: bundled_path("datasets/encoders", n, "model") for n in bundled_names("datasets/encoders")
    }
    return {name: read_model(path, EncoderCard) for name, path in paths.items()}


def is_bundled_dataset(name: str) -> bool:
    source, _, encoder = name.partition(EMBEDDED)
    return source in dataset_names() and (not encoder or encoder in encoder_cards())


def dataset_card(name: str) -> DatasetCard:
    source, _, encoder = name.partition(EMBEDDED)
    if encoder:
        return dataset_card(source).embedded(encoder_cards()[encoder])
    return read_model(bundled_path("datasets", name, "data set"), DatasetCard)
