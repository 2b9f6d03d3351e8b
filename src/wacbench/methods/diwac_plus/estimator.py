"""DiWaC+, our own method: DiWaC's objective under a diffusion metric. See docs/diwac-plus.md."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

import numpy as np
import scipy.sparse
import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from torch import Tensor, nn

from wacbench.methods.diwac_plus.counting import COUNTING_ROWS, scores_by_count
from wacbench.methods.diwac_plus.edges import Edges
from wacbench.methods.diwac_plus.embedding import Embedding, UnitRows
from wacbench.methods.diwac_plus.heads import Heads
from wacbench.methods.diwac_plus.kinds import DEFAULTS, SHAPE_FEATURES, Kind, KindSettings
from wacbench.methods.diwac_plus.model import DiWaCPlusModel, NearestPoints
from wacbench.methods.diwac_plus.proposals import Proposer
from wacbench.methods.diwac_plus.walks import Graph, nearest_others, separation
from wacbench.methods.settings import Count, ImageShape, Positive, Share, Steps, Widths
from wacbench.methods.standalone import StandaloneClusterer, checked_image_shape
from wacbench.nn.autoencoder import MLP
from wacbench.nn.loop import Trainer
from wacbench.nn.monitor import Monitor
from wacbench.nn.optimisers import Adam, Factors
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage, Update

FEWEST_HEADS, FEWEST_STEPS = 32, 150
# While K is unknown, a row's links are sized as for so many clusters.
ASSUMED_CLUSTERS = 8


@dataclass(kw_only=True, eq=False, repr=False)
class DiWaCPlus(StandaloneClusterer):
    """Diffusion, linear heads and mixtures propose partitions of a graph of neighbours, and the
    one with the highest Wasserstein separation wins. A small network learns it.

    `kind` is images if there is an `image_shape`, text if the rows are sparse, and otherwise
    dense. Dense rows of up to three features are shapes. Settings left at None take the kind's
    defaults.

    Parameters
    ----------
    n_clusters
        The number of clusters, K, or "auto" for the best of 2 to 50.
    kind
        "images", "dense", "text" or "shapes".
    image_shape
        The images' height and width.
    edge_cells
        The side of the grid of edge features. 0 reads the pixels.
    components
        Principal components, at most.
    whitening
        0 keeps their variances, and 1 makes them equal.
    graph_rows
        Rows in the graph, at most.
    neighbours
        A row's links, at most.
    mixtures
        Whether mixtures propose: multinomials for text, and otherwise Gaussians.
    search
        Whether linear heads propose.
    walk_length
        Steps of a walk, in searching and merging.
    heads
        How many linear heads search.
    sharpness
        The length of their weights.
    search_rate
        Adam's rate for the heads.
    search_steps
        The length of the search.
    pieces
        Pieces for each cluster. 1 means no merging.
    kmeans_starts
        Restarts of k-means and of diffusion's clustering.
    network
        Whether a network labels the rows. Otherwise the graph's nearest points vote.
    hidden
        The widths of the network's hidden layers.
    rate
        Adam's rate for the network.
    copy_steps
        Steps in which it learns the winning partition.
    last_stage
        Whether it then maximises the separation itself.
    last_walk_length
        Steps of a walk in the last stage.
    max_steps
        The length of the last stage.
    full_effort_rows
        With fewer rows, heads and steps shrink in proportion, down to 32 heads and 150 steps.

    Attributes
    ----------
    kind_
        The kind of data that was assumed.
    n_clusters_
        K, as given or as chosen.
    n_clusters_scores_
        If it was chosen, a dict of each K's score, the best first. Otherwise empty.
    """

    _block_rows = 512
    _proposer = Proposer

    n_clusters: Count | Literal["auto"] = field(default=10, kw_only=False)  # type: ignore[assignment]
    kind: Kind | None = None
    image_shape: ImageShape | None = None
    edge_cells: Steps = 7
    components: Count | None = None
    whitening: Share | None = None
    graph_rows: Count | None = None
    neighbours: Count | None = None
    mixtures: bool | None = None
    search: bool | None = None
    walk_length: Count | None = None
    heads: Count = 128
    sharpness: Positive = 22.0
    search_rate: Positive = 0.1
    search_steps: Steps = 300
    pieces: Count | None = None
    kmeans_starts: Count = 20
    network: bool | None = None
    hidden: Widths = (256,)
    rate: Positive = 2e-3
    copy_steps: Steps = 400
    last_stage: bool | None = None
    last_walk_length: Count = 2
    max_steps: Steps = 1000
    full_effort_rows: Count = 8000

    def _check_rows(self, X: Any) -> None:
        guess: Kind = "text" if scipy.sparse.issparse(X) else "dense"
        kind = self.kind or (guess if self.image_shape is None else "images")
        self.kind_: Kind = "shapes" if kind == "dense" and X.shape[1] <= SHAPE_FEATURES else kind
        if self._settings().graph_rows < self._fewest_rows():
            raise ValueError(f"graph_rows is too few rows for n_clusters={self.n_clusters}")

    def _settings(self) -> KindSettings:
        defaults = DEFAULTS[getattr(self, "kind_", self.kind or "dense")]
        given = {name: getattr(self, name, None) for name in vars(defaults)}
        return replace(defaults, **{k: value for k, value in given.items() if value is not None})

    def _shrunk(self, count: int, n_rows: int, fewest: int = FEWEST_STEPS) -> int:
        return min(count, max(fewest, count * n_rows // self.full_effort_rows))

    def _schedule(self, n_rows: int) -> tuple[int, ...]:
        """The steps of the search, the copy and the last stage."""
        settings = self._settings()
        return (
            self._shrunk(self.search_steps * settings.search, n_rows),
            self._shrunk(self.copy_steps * settings.network, n_rows),
            self._shrunk(self.max_steps * settings.network * settings.last_stage, n_rows),
        )

    def _prepare(self, X: Any, monitor: Monitor | None) -> tuple[Rows, Trainer]:
        rows, trainer = super()._prepare(X, monitor)

        def count(seed: int) -> dict[str, NDArray[Any]]:
            links = self._sketch(rows, trainer)[2]
            scores = scores_by_count(links, self._settings().counting_rule, seed)
            return {"scores": np.array(list(scores.items()))}

        automatic = self.n_clusters == "auto"
        self._set_count(trainer.cached_fit("count", count)["scores"] if automatic else [])
        return rows, trainer

    def _set_count(self, scores: Any) -> None:
        self.n_clusters_scores_ = {int(count): float(score) for count, score in scores}
        self.n_clusters_ = int(next(iter(self.n_clusters_scores_), self.n_clusters))

    def _sketch(self, rows: Rows, trainer: Trainer) -> tuple[Embedding, Tensor, NDArray[Any]]:
        """The small graph on which K is chosen: its embedding, its rows and its links."""
        settings = self._settings()
        sample = rows.sample(min(COUNTING_ROWS, settings.graph_rows), trainer.seed_for("sketch"))
        with trainer.seeded("sketch"):
            embedding = self._embedding(settings).to(rows.device)
            self._fit_embedding(embedding, rows, sample)
        count = settings.links_for(len(sample), ASSUMED_CLUSTERS)
        links = nearest_others(self._places(embedding, rows, sample), count)
        return embedding, sample, links.cpu().numpy()

    def _embedding(self, settings: KindSettings) -> Embedding:
        width = self.n_features_in_
        features: nn.Module = UnitRows() if self.kind_ == "text" else nn.Identity()
        if self.kind_ == "images":
            shape = checked_image_shape(self.image_shape, width)
            if self.edge_cells:
                features = edges = Edges(shape, self.edge_cells)
                width = edges.n_features
        return Embedding(features, width, settings.components)

    def _model(self, n_rows: int) -> DiWaCPlusModel:
        settings, n_clusters = self._settings(), self.n_clusters_
        embedding, n_points = self._embedding(settings), min(n_rows, settings.graph_rows)
        return DiWaCPlusModel(
            embedding,
            Graph(n_points, embedding.width, settings.links_for(n_points, n_clusters)),
            Heads(
                embedding.width,
                n_clusters,
                self._shrunk(self.heads, n_rows, FEWEST_HEADS),
                self.sharpness,
            ),
            MLP((embedding.width, *self.hidden, n_clusters))
            if any(self._schedule(n_rows)[1:])
            else NearestPoints(n_points, embedding.width, n_clusters),
        )

    def _stages(self, model: DiWaCPlusModel, rows: Rows, trainer: Trainer) -> Iterator[Stage]:
        graph, network, settings = model.graph, model.network, self._settings()
        search_steps, copy_steps, last_steps = self._schedule(len(rows))
        stage = partial(Stage, batch_size=self.batch_size, n_rows=len(graph.points))
        sample = rows.sample(len(graph.points), trainer.seed_for("sample"))
        searching = Adam((model.heads.parameters(), self.search_rate))

        yield stage(
            name="search",
            state=model.heads,
            steps=search_steps,
            batch=partial(graph.ends, length=settings.walk_length),
            updates=[Update(partial(self._loss, model.heads), searching)],
            moves_clusters=False,
            before=partial(self._draw_graph, model, rows, sample, trainer),
            after=partial(self._choose, model, rows, sample, trainer),
        )
        if isinstance(network, NearestPoints):
            return

        def copy_loss(index: Tensor) -> Tensor:
            return F.nll_loss(model.from_points(graph.points[index]), model.target[index])

        yield stage(
            name="copy",
            state=network,
            steps=copy_steps,
            batch=lambda index: index,
            updates=[Update(copy_loss, Adam((network.parameters(), self.rate)))],
        )

        def note_start() -> None:
            trainer.cached_fit(
                "start", lambda _: {"clusters": rows.map(model).argmax(1).cpu().numpy()}
            )

        loss = partial(self._loss, lambda points: model.from_points(points).exp())
        if last_steps:
            yield stage(
                name="separate",
                state=network,
                steps=last_steps,
                batch=partial(graph.ends, length=self.last_walk_length),
                updates=[Update(loss, Adam((network.parameters(), self.rate)))],
                schedule=lambda step: Factors(rate=1 if step < 0.8 * last_steps else 0.2),
                before=note_start,
            )

    def _loss(self, memberships: Callable[[Tensor], Tensor], ends: Tensor) -> Tensor:
        return -separation(memberships(ends).unflatten(0, (2, -1))).mean()

    def _fit_embedding(self, embedding: Embedding, rows: Rows, sample: Tensor) -> None:
        embedding.fit(
            rows.__getitem__,
            sample.split(self._block_rows),
            self._settings().whitening,
            # Centring would set texts with few telling words far apart, in random directions.
            centred=self.kind_ != "text",
            flat=self.kind_ == "shapes",
        )

    def _places(self, embedding: Embedding, rows: Rows, sample: Tensor | None) -> Tensor:
        """Where neighbours are sought."""
        plain = self._settings().plain_links
        return rows.map(embedding.plain if plain else embedding, sample)

    def _draw_graph(
        self, model: DiWaCPlusModel, rows: Rows, sample: Tensor, trainer: Trainer
    ) -> None:
        graph, embedding = model.graph, model.embedding

        def embed(_: int) -> dict[str, NDArray[Any]]:
            with trainer.seeded("embedding"):
                self._fit_embedding(embedding, rows, sample)
            return {name: array.cpu().numpy() for name, array in embedding.state_dict().items()}

        def link(_: int) -> dict[str, NDArray[Any]]:
            links = nearest_others(self._places(embedding, rows, sample), graph.links.shape[1])
            return {"links": links.cpu().numpy()}

        fitted = trainer.cached_fit("embedding", embed)
        embedding.load_state_dict({name: torch.tensor(array) for name, array in fitted.items()})
        graph.points.copy_(rows.map(embedding, sample))
        graph.links.copy_(torch.tensor(trainer.cached_fit("links", link)["links"]))

    def _choose(self, model: DiWaCPlusModel, rows: Rows, sample: Tensor, trainer: Trainer) -> None:
        settings = self._settings()

        def mixture_rows() -> Any:
            if not settings.words:
                return self._places(model.embedding, rows, sample).cpu().numpy()
            blocks = (F.normalize(rows[part]) for part in sample.split(self._block_rows))
            return scipy.sparse.vstack([scipy.sparse.csr_array(b.cpu().numpy()) for b in blocks])

        def best(seed: int) -> dict[str, NDArray[Any]]:
            proposer = self._proposer(
                model.graph, settings, self.n_clusters_, self.kmeans_starts, seed
            )
            with trainer.seeded("proposals"):
                proposals = proposer.proposals(
                    model.heads if settings.search else None, mixture_rows
                )
            name, clusters = max(proposals.items(), key=lambda pair: proposer.score(*pair))
            return {"clusters": clusters, "name": np.frombuffer(name.encode(), np.uint8)}

        model.target.copy_(torch.tensor(trainer.cached_fit("proposal", best)["clusters"]))
        if isinstance(model.network, NearestPoints):
            model.network.load_state_dict({"points": model.graph.points, "clusters": model.target})

    def _planned_steps(self, n_rows: int) -> int:
        return sum(self._schedule(n_rows))

    def _start_labels(self, trainer: Trainer) -> Tensor | None:
        start = trainer.library_fits.get("start")
        return torch.tensor(start["clusters"]) if start else None

    def _facts(self, trainer: Trainer) -> dict[str, Any]:
        n_points, neighbours = self.model_.get_buffer("graph.links").shape
        used = {"kind": self.kind_, "graph_rows": n_points, "neighbours": neighbours}
        used["proposal"] = trainer.library_fits["proposal"]["name"].tobytes().decode()
        used["n_clusters_scores"] = [list(pair) for pair in self.n_clusters_scores_.items()]
        return super()._facts(trainer) | used

    def _restore(self, state: dict[str, NDArray[Any]]) -> None:
        self.kind_ = self.fit_facts_["kind"]
        self._set_count(self.fit_facts_.get("n_clusters_scores", []))
        with torch.random.fork_rng(devices=[]):
            model = self._model(self.fit_facts_["graph_rows"])
            if "model/network.points" not in state:
                # Revision 1 had a network even where it got no steps.
                model.network = MLP((model.embedding.width, *self.hidden, self.n_clusters_))
        self._load(model, state)
