"""A method's card: its class, its settings by budget and data set, and what its paper says."""

from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, JsonValue, PositiveInt, ValidationInfo, field_validator

from wacbench.cards.published import Figure, Figures
from wacbench.cards.tuning import Tuned
from wacbench.datasets.card import KINDS, DatasetCard, TuningKind, dataset_names, is_bundled_dataset
from wacbench.datasets.own.options import SUFFIXES, Name, format_of
from wacbench.errors import unknown_name
from wacbench.yaml_files import Strict, Versioned, bundled_names, bundled_path, read_model

BUDGETS = ("paper", "cpu", "quick")

Settings = dict[str, Any]


def method_names() -> list[str]:
    return bundled_names("methods")


def is_card_file(name: str) -> bool:
    return Path(name).suffix.lower() in (".yaml", ".yml")


def is_class_path(name: str) -> bool:
    return ":" in name and name.rpartition(":")[2].isidentifier()


def _is_own_method(name: str) -> bool:
    return is_card_file(name) or is_class_path(name) or format_of(name) in ("delimited", "npy")


def one_of(
    what: str,
    known: Callable[[], Iterable[str]],
    is_own: Callable[[str], object] = lambda name: False,
    own_hint: str = "",
    defined_in: str = "",
) -> AfterValidator:
    def check(name: str, info: ValidationInfo) -> str:
        # `defined_in` is an earlier key of the same file, which adds names.
        names = [*known(), *(info.data or {}).get(defined_in, ())]
        if name not in names and not is_own(name):
            hint = own_hint if own_hint and set(name) & set("./") else ""
            raise ValueError(unknown_name(what, name, names) + hint)
        return name

    return AfterValidator(check)


BudgetName = Annotated[str, one_of("budget", lambda: BUDGETS)]
KindName = Annotated[str, one_of("kind of data", lambda: KINDS)]
DatasetName = Annotated[str, one_of("data set", dataset_names)]
MethodName = Annotated[str, one_of("method", method_names)]
AnyDataset = Annotated[
    str,
    one_of(
        "data set",
        dataset_names,
        lambda name: format_of(name) or is_bundled_dataset(name),
        f" (A file must end in {', '.join(SUFFIXES)}.)",
    ),
]
AnyMethod = Annotated[
    str,
    one_of(
        "method", method_names, _is_own_method, " (A class is named as module:Class.)", "variants"
    ),
]
CheckedSettings = dict[str, JsonValue]
Choices = dict[str, Annotated[list[JsonValue], Field(min_length=1)]]
Supplied = Literal["n_clusters", "seed", "data_kind", "image_shape", "device", "cuda_graph"]


class Layers(Strict):
    """Settings for all data, then for a kind of data, then for one data set. The later wins."""

    settings: CheckedSettings = {}
    kinds: dict[KindName, CheckedSettings] = {}
    # For data that may be small: users' files, the broad suite's, and pretrained features.
    files: CheckedSettings = {}
    datasets: dict[AnyDataset, CheckedSettings] = {}

    def merged(self, dataset: str, data: DatasetCard) -> Settings:
        for_files = self.files if data.reader in ("own", "files") or data.encoder else {}
        for_kind = self.kinds.get(data.kind, {})
        return self.settings | for_kind | for_files | self.datasets.get(dataset, {})


class SharedPart(Versioned, Layers):
    """What several cards have in common."""

    budgets: dict[BudgetName, Layers] = {}
    departures: list[str] = []
    # The data sets on which tuned settings do not apply, or true for all.
    untuned: bool | list[AnyDataset] = []


class Returns(Strict):
    """The attributes of a fitted estimator that hold more than its clusters."""

    start: str = "start_labels_"
    embedding: str = "embedding_"


class MethodCard(SharedPart):
    title: str = ""
    # Stands for the title in LaTeX files, as it is written. All other text is escaped there.
    latex_title: str = ""
    estimator: str = Field(default="", alias="class", pattern=r"^(.+:\w+)?$")
    # Raised when the method's maths changes, which retires its reference runs.
    revision: PositiveInt = 1
    summary: str = ""
    citation: str = ""
    # The bundled paper whose figures stand beside it, in a suite that is no paper itself.
    published_in: str = ""
    published: Figures = {}
    published_note: str = ""
    # How the published figures were scored, if not as wacbench scores.
    published_as: str = ""
    # If the published figures are the best of several runs.
    published_best_of: PositiveInt = 1
    # The values that `wacbench tune` may try, by setting, and what it chose.
    search: Choices = {}
    tuned: dict[TuningKind, Tuned] = {}
    # Which other settings, if any, were chosen while looking at scores.
    tuning: str = ""
    include: list[str] = []
    # Whether the class takes `image_shape`, and whether it can do without.
    images: Literal["ignored", "used", "needed"] = "ignored"
    # On more rows it is not run, and its cell says so.
    max_rows: PositiveInt | None = None
    # For each module that it needs beyond wacbench's own requirements, the extra that installs it.
    extras: dict[str, str] = {}

    # What the class takes and returns. Planning fills in the rest from its signatures.
    # By the constructor's parameter: what the run supplies there.
    arguments: dict[str, Supplied] = {}
    # The keyword arguments of fit_predict.
    takes: list[Literal["autoencoder", "monitor"]] | None = None
    returns: Returns = Returns()
    features: Literal["auto", "stored", "dense", "codes"] = "auto"
    dtype: Literal["float32", "float64"] | None = None

    # The rest is for users' cards: docs/own-methods.md explains it.
    base: MethodName | None = None
    grid: Choices = {}
    predictions: str | dict[str, str] = {}
    # The columns of that file that hold clusters.
    columns: list[Name] = []
    noise: int | str = -1
    # Where its class runs, and a further place for its imports. From the card's own folder.
    folder: str = ""
    import_folder: str = ""
    # Filled in by planning.
    grid_point: Settings = {}
    # What a record that lacks a setting was made with.
    defaults: Settings = {}
    # Where `published` is quoted from, if from a paper.
    published_source: str = ""

    @field_validator("published")
    @classmethod
    def _known_datasets(cls, published: Figures) -> Figures:
        for name in published:
            if not (format_of(name) or is_bundled_dataset(name)):
                raise ValueError(unknown_name("data set", name, dataset_names()))
        return published

    def figures(self, dataset: str) -> dict[str, Figure]:
        """By score, with what the card says of all its figures."""
        return {
            score: figure.model_copy(
                update={
                    "best_of": max(figure.best_of, self.published_best_of),
                    "note": figure.note or self.published_as,
                }
            )
            for score, figure in self.published.get(dataset, {}).items()
        }

    def figure(self, dataset: str, score: str) -> Figure | None:
        return self.figures(dataset).get(score)

    @property
    def is_bundled(self) -> bool:
        return not self.estimator or self.estimator.startswith("wacbench.")

    @property
    def search_folders(self) -> list[str]:
        """For imports."""
        return [folder for folder in (self.import_folder, self.folder) if folder]

    def applies_to(self, data: DatasetCard) -> bool:
        return self.images != "needed" or data.kind == "images"

    def can_afford(self, data: DatasetCard) -> bool:
        return data.shape[0] <= (self.max_rows or data.shape[0])

    def missing_extra(self) -> str | None:
        """What to tell a user who cannot run it yet."""
        for module, extra in self.extras.items():
            if not find_spec(module):
                return (
                    f"it needs the module {module}. Install wacbench with its extra [{extra}], "
                    f"as in: pip install '.[{extra}]'"
                )
        return None

    def parts(self) -> list[SharedPart]:
        paths = [bundled_path("methods/shared", name, "shared part") for name in self.include]
        inherited = method_card(self.base).parts() if self.base else []
        return [*inherited, *(read_model(path, SharedPart) for path in paths), self]

    def tuned_for(
        self, budget: str, dataset: str, data: DatasetCard
    ) -> tuple["MethodCard", Tuned] | None:
        """The tuned settings that apply, and whether this card or its base has them."""
        return _tuned_among(self.parts(), budget, dataset, data)

    def settings_for(
        self, budget: str, dataset: str, data: DatasetCard, overrides: Settings | None = None
    ) -> Settings:
        settings: Settings = {}
        if self.images != "ignored" and data.kind == "images" and data.image_shape:
            settings["image_shape"] = list(data.image_shape)
        parts = self.parts()
        owner, tuned = _tuned_among(parts, budget, dataset, data) or (None, None)
        for part in parts:
            for layers in (part, part.budgets.get(budget, Layers())):
                settings |= layers.merged(dataset, data)
            if tuned and part is owner:
                settings |= tuned.settings
        return settings | (overrides or {}) | self.grid_point

    def all_layers(self) -> list[Settings]:
        """Every mapping of settings in the card, whichever budget and data it is for."""
        return [
            settings
            for part in self.parts()
            for layers in (part, *part.budgets.values())
            for settings in (
                layers.settings,
                layers.files,
                *layers.kinds.values(),
                *layers.datasets.values(),
            )
        ]


def _tuned_among(
    parts: list[SharedPart], budget: str, dataset: str, data: DatasetCard
) -> tuple[MethodCard, Tuned] | None:
    if any(part.untuned is True or dataset in (part.untuned or ()) for part in parts):
        return None
    for card in (part for part in reversed(parts) if isinstance(part, MethodCard)):
        if (tuned := card.tuned.get(data.tuning_kind)) and tuned.budget == budget:
            return card, tuned
    return None


def method_card(name: str) -> MethodCard:
    """With what `wacbench tune` chose for it, which is a file of its own under methods/tuned."""
    path = bundled_path("methods", name, "method")
    card, tuned = read_model(path, MethodCard), path.parent / "tuned" / path.name
    if tuned.exists():
        card.tuned.update(read_model(tuned, MethodCard).tuned)
    return card


def point_label(point: Settings) -> str:
    return ", ".join(f"{key}={value}" for key, value in point.items()) or "default"
