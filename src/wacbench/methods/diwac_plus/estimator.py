"""DiWaC+, our own method: views, proposals, a judge and a predictor. See docs/diwac-plus.md."""

import warnings
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np
import scipy.sparse
import torch
import torch.nn.functional as F
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from torch import Tensor, nn

from wacbench.methods.diwac_plus import heads, mixtures, model
from wacbench.methods.diwac_plus.counting import COUNTING_ROWS, scores_by_count
from wacbench.methods.diwac_plus.edges import Edges
from wacbench.methods.diwac_plus.embedding import Embedding, UnitRows
from wacbench.methods.diwac_plus.judge import Judge, walk
from wacbench.methods.diwac_plus.kinds import RECIPES, Kind, Recipe, ViewName, dense_kind
from wacbench.methods.diwac_plus.model import NearestPoints, Predictor
from wacbench.methods.diwac_plus.proposals import Proposer
from wacbench.methods.diwac_plus.ranks import WithRanks
from wacbench.methods.diwac_plus.views import COORDINATES, View, linked
from wacbench.methods.settings import Count, ImageShape, Share, Steps
from wacbench.methods.standalone import StandaloneClusterer, checked_image_shape
from wacbench.nn.autoencoder import MLP
from wacbench.nn.loop import Trainer
from wacbench.nn.monitor import Monitor
from wacbench.nn.optimisers import Adam
from wacbench.nn.rows import Rows
from wacbench.nn.stage import Stage, Update

FEWEST_HEADS, FEWEST_STEPS = 12, 150
# While K is unknown, a row's links are sized as for so many clusters. So is `full_effort_rows`.
ASSUMED_CLUSTERS = 8

Arrays = dict[str, NDArray[Any]]


@dataclass(eq=False, repr=False)
class DiWaCPlus(StandaloneClusterer):
    """Several cheap methods propose partitions. A judge picks one, by its Wasserstein separation
    on a graph of neighbours and by its agreement with the others. A predictor learns it.

    `kind` is images if there is an `image_shape`, text if the rows are sparse, and otherwise
    dense. Dense rows of up to 3 columns are shapes, and of up to 100 they are tables. Settings
    left at None take the kind's defaults.

    Parameters
    ----------
    n_clusters
        The number of clusters, K, or "auto" for the best of 2 to 50.
    kind
        "images", "dense", "tables", "text" or "shapes".
    image_shape
        The images' height and width.
    edge_cells
        The side of the grid of edge features. 0 reads the pixels.
    components
        Principal components, at most.
    whitening
        0 keeps their variances, and 1 makes them equal.
    graph_rows
        Rows in the sample that is clustered, at most.
    neighbours
        A row's links, at most.
    mixtures
        Whether mixtures take part: multinomials for text, and otherwise Gaussians.
    search
        Whether linear heads propose.
    heads
        How many linear heads search.
    search_steps
        The length of their search.
    kmeans_starts
        Restarts of k-means and of diffusion's clustering.
    copy_steps
        Steps in which a network learns the winner. With 0, and on shapes, the nearest sampled
        rows vote instead.
    full_effort_rows
        With fewer rows, steps shrink in proportion, down to 150. So do heads, down to 12, where a
        cluster has under an eighth of these rows.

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
    _proposer, _judge = Proposer, Judge

    n_clusters: Count | Literal["auto"] = 10  # type: ignore[assignment]
    _: KW_ONLY
    kind: Kind | None = None
    image_shape: ImageShape | None = None
    edge_cells: Steps = 7
    components: Count | None = None
    whitening: Share | None = None
    graph_rows: Count | None = None
    neighbours: Count | None = None
    mixtures: bool | None = None
    search: bool | None = None
    heads: Count = 128
    search_steps: Steps = 300
    kmeans_starts: Count = 20
    copy_steps: Steps = 400
    full_effort_rows: Count = 8000

    def _stages(self, predictor: Predictor, rows: Rows, trainer: Trainer) -> Iterator[Stage]:
        """The whole method."""
        recipe, embedding, n_clusters = self._recipe(), predictor.embedding, self.n_clusters_
        sample = rows.sample(recipe.graph_rows, trainer.seed_for("sample"))
        search_steps, copy_steps = self._schedule(len(rows))

        self._fit_embedding(embedding, rows, sample, trainer, "embedding")
        points = rows.map(embedding, sample)
        views = {name: self._view(name, embedding, rows, sample, trainer) for name in recipe.views}

        with trainer.seeded("heads"):
            n_heads = self._shrunk(
                self.heads, len(rows) * ASSUMED_CLUSTERS // n_clusters, FEWEST_HEADS
            )
            searchers = heads.Heads(embedding.width, n_clusters, n_heads).to(rows.device)
        if search_steps:
            links = torch.tensor(views[recipe.views[0]].links, device=rows.device)
            yield self._search(searchers, points, links, search_steps)

        def choose(seed: int) -> Arrays:
            votes, embedded = partial(searchers.votes, points), points.cpu().numpy()
            proposer = self._proposer(recipe, n_clusters, self.kmeans_starts, seed, votes, embedded)
            judge = self._judge(recipe, n_clusters, [walk(view) for view in views.values()])
            with trainer.seeded("proposals"), torch.no_grad(), warnings.catch_warnings():
                # Too few distinct points, or an unfinished EM, still make a proposal.
                warnings.simplefilter("ignore", ConvergenceWarning)
                found = [(p, name) for name in views for p in proposer.proposals(views[name])]
                best, view = found[judge.best([proposal for proposal, _ in found])]
                clusters = best.clusters
                if recipe.polish:
                    polished = self._polished(clusters, embedding, rows, sample)
                    clusters = polished if judge.accepts(polished, clusters) else clusters
            name = f"{best.name}, on the {view}"
            return {"clusters": clusters, "name": np.frombuffer(name.encode(), np.uint8)}

        winner = trainer.cached_fit("proposal", choose)["clusters"]
        target = torch.tensor(winner, dtype=torch.long, device=rows.device)
        if copy_steps:
            yield self._copy(predictor, points, target, copy_steps)
        else:
            predictor.network = NearestPoints(points, target, n_clusters)

    def _search(self, searchers: nn.Module, points: Tensor, links: Tensor, steps: int) -> Stage:
        loss = partial(self._search_loss, searchers)
        return Stage(
            name="search",
            state=searchers,
            steps=steps,
            batch_size=self.batch_size,
            n_rows=len(points),
            batch=lambda starts: points[heads.ends_of_walks(links, starts)],
            updates=[Update(loss, Adam((searchers.parameters(), heads.RATE)))],
            moves_clusters=False,
        )

    def _search_loss(self, searchers: nn.Module, ends: Tensor) -> Tensor:
        return -heads.sampled_separation(searchers(ends).unflatten(0, (2, -1))).mean()

    def _copy(self, predictor: Predictor, points: Tensor, target: Tensor, steps: int) -> Stage:
        def loss(index: Tensor) -> Tensor:
            return F.nll_loss(predictor.from_points(points[index]), target[index])

        return Stage(
            name="copy",
            state=predictor.network,
            steps=steps,
            batch_size=self.batch_size,
            n_rows=len(points),
            batch=lambda index: index,
            updates=[Update(loss, Adam((predictor.network.parameters(), model.RATE)))],
        )

    def _polished(
        self, clusters: NDArray[Any], embedding: Embedding, rows: Rows, sample: Tensor
    ) -> NDArray[Any]:
        """After EM on all features. The links see only the strongest directions among them."""
        em = partial(mixtures.likeliest, starts=[clusters], n_clusters=self.n_clusters_)
        if self._recipe().polish == "table":
            return em(mixtures.table_gaussians, rows.map(embedding.features, sample).cpu().numpy())
        blocks = (embedding.features(rows[part]) for part in sample.split(self._block_rows))
        words = scipy.sparse.vstack([scipy.sparse.csr_array(b.cpu().numpy()) for b in blocks])
        return em(mixtures.multinomials, words) if words.min() >= 0 else clusters

    def _check_rows(self, X: Any) -> None:
        guess: Kind = "text" if scipy.sparse.issparse(X) else "dense"
        kind = self.kind or (guess if self.image_shape is None else "images")
        self.kind_: Kind = dense_kind(X.shape[1]) if kind == "dense" else kind
        if self._recipe().graph_rows < self._fewest_rows():
            raise ValueError(f"graph_rows is too few rows for n_clusters={self.n_clusters}")

    def _kind(self) -> Kind:
        """Before a fit, dense rows count as wide ones, which take the most steps."""
        return getattr(self, "kind_", self.kind or "dense")

    def _recipe(self) -> Recipe:
        """The kind's, with the settings that were given."""
        names = "components", "whitening", "graph_rows", "neighbours"
        given = {name: getattr(self, name) for name in names if getattr(self, name) is not None}
        recipe = replace(RECIPES[self._kind()], **given)
        if self.mixtures is False:
            recipe = replace(recipe.without("tied Gaussians", "full Gaussians"), polish=None)
        elif self.mixtures and not recipe.polish:
            recipe = recipe.including("tied Gaussians")
        if self.search is None:
            return recipe
        return recipe.including("heads") if self.search else recipe.without("heads")

    def _shrunk(self, count: int, n_rows: int, fewest: int = FEWEST_STEPS) -> int:
        return min(count, max(fewest, count * n_rows // self.full_effort_rows))

    def _schedule(self, n_rows: int) -> tuple[int, int]:
        """The steps of the search and of the copy."""
        search = self.search_steps if "heads" in self._recipe().proposers else 0
        copy = 0 if self._kind() == "shapes" else self.copy_steps
        return self._shrunk(search, n_rows), self._shrunk(copy, n_rows)

    def _planned_steps(self, n_rows: int) -> int:
        return sum(self._schedule(n_rows))

    def _model(self, n_rows: int) -> Predictor:
        embedding = self._embedding()
        return Predictor(embedding, MLP((embedding.width, model.HIDDEN, self.n_clusters_)))

    def _embedding(self) -> Embedding:
        width = self.n_features_in_
        features: nn.Module = UnitRows() if self.kind_ == "text" else nn.Identity()
        if self.kind_ == "tables":
            features, width = WithRanks(width), 2 * width
        if self.kind_ == "images":
            shape = checked_image_shape(self.image_shape, width)
            if self.edge_cells:
                features = edges = Edges(shape, self.edge_cells)
                width = edges.n_features
        return Embedding(features, width, self._recipe().components)

    def _fit_embedding(
        self, embedding: Embedding, rows: Rows, sample: Tensor, trainer: Trainer, name: str
    ) -> None:
        def fit(_: int) -> Arrays:
            if isinstance(embedding.features, WithRanks):
                embedding.features.fit(rows[sample])
            with trainer.seeded(name):
                embedding.fit(
                    rows.__getitem__,
                    sample.split(self._block_rows),
                    self._recipe().whitening,
                    # Centring would set texts with few telling words far apart.
                    centred=self.kind_ != "text",
                    flat=self.kind_ == "shapes",
                )
            return {key: array.cpu().numpy() for key, array in embedding.state_dict().items()}

        fitted = trainer.cached_fit(name, fit)
        embedding.load_state_dict({key: torch.tensor(array) for key, array in fitted.items()})

    def _view(
        self, name: ViewName, embedding: Embedding, rows: Rows, sample: Tensor, trainer: Trainer
    ) -> View:
        points = rows.map(partial(COORDINATES[name], embedding), sample)
        count = self._recipe().links_for(len(sample), self.n_clusters_)
        links = trainer.cached_fit(f"links-{name}", lambda _: linked(points, count))
        return View(points.cpu().numpy(), **links)

    def _prepare(self, X: Any, monitor: Monitor | None) -> tuple[Rows, Trainer]:
        rows, trainer = super()._prepare(X, monitor)

        def count(seed: int) -> Arrays:
            links = self._counting_graph(rows, trainer)[2]
            return {"scores": np.array(list(scores_by_count(links, self.kind_, seed).items()))}

        automatic = self.n_clusters == "auto"
        self._set_count(trainer.cached_fit("count", count)["scores"] if automatic else [])
        return rows, trainer

    def _counting_graph(self, rows: Rows, trainer: Trainer) -> tuple[Any, Tensor, NDArray[Any]]:
        """The small graph on which K is chosen: its map from rows to points, its rows and links."""
        recipe = self._recipe()
        sample = rows.sample(min(COUNTING_ROWS, recipe.graph_rows), trainer.seed_for("counting"))
        embedding = self._embedding().to(rows.device)
        self._fit_embedding(embedding, rows, sample, trainer, "counting")
        coordinates = partial(COORDINATES[recipe.views[0]], embedding)
        count = recipe.links_for(len(sample), ASSUMED_CLUSTERS)
        return coordinates, sample, linked(rows.map(coordinates, sample), count)["links"]

    def _set_count(self, scores: Any) -> None:
        self.n_clusters_scores_ = {int(count): float(score) for count, score in scores}
        self.n_clusters_ = int(next(iter(self.n_clusters_scores_), self.n_clusters))

    def _codes(self, x: Tensor) -> Tensor:
        points: Tensor = self.model_.get_submodule("embedding")(x)
        return points

    def _facts(self, trainer: Trainer) -> dict[str, Any]:
        recipe = self._recipe()
        n_points = min(trainer.n_rows, recipe.graph_rows)
        return super()._facts(trainer) | {
            "kind": self.kind_,
            "graph_rows": n_points,
            "neighbours": recipe.links_for(n_points, self.n_clusters_),
            "proposal": trainer.library_fits["proposal"]["name"].tobytes().decode(),
            "n_clusters_scores": [list(pair) for pair in self.n_clusters_scores_.items()],
        }

    def _restore(self, state: Arrays) -> None:
        self.kind_ = self.fit_facts_["kind"]
        self._set_count(self.fit_facts_.get("n_clusters_scores", []))
        with torch.random.fork_rng(devices=[]):
            network = model.network_for(state, self.n_clusters_)
        self._load(Predictor(self._embedding(), network), state)
