"""Joining the leaderboard, and pretrained features."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest
import yaml

from wacbench.datasets.card import EncoderCard
from wacbench.datasets.encoders import embed_images, embed_texts
from wacbench.errors import WacbenchError
from wacbench.results.store import reference_store

WORDS = ["cat", "dog", "tax", "bank"]
TEXTS = ["cat dog", "dog cat cat dog dog", "cat", "tax bank", "bank bank bank tax", "tax"] * 2


def test_a_users_method_alone_is_trained_and_is_given_its_place(project):
    for method in ("kmeans", "dec"):
        cell = f"runs/cpu/digits/{method}"
        # As in the wheel, which has few of the predictions.
        target, arrays = project.root / "results/reference" / cell, shutil.ignore_patterns("*.npz")
        shutil.copytree(reference_store().folder / cell, target, ignore=arrays)
    (project.root / "mine.py").write_text(
        "class Mine:\n    def fit_predict(self, X):\n        return X[:, 20] > 0.5"
    )
    printed = project.wacbench("run", "broad", "--methods", "mine:Mine", "--with-reference")
    assert "To do: 3 runs and 0 pretrainings" in printed
    assert "usps is left out for all methods" in printed
    assert "mine:Mine (untuned) is in place 3 of 3." in printed
    assert "mine:Mine (untuned) against each rival" in printed
    assert "Mean rank" not in (project.root / "results/broad/table1.md").read_text()
    board = pd.read_csv(project.root / "results/broad/leaderboard.csv").dropna(subset="place")
    assert board.query("scope == 'all'")["method"].tolist() == ["dec", "kmeans", "mine:Mine"]


@pytest.fixture(scope="module")
def text_encoder(tmp_path_factory):
    """A BERT with random weights, whose embedding of a text is near its words' mean."""
    transformers = pytest.importorskip("transformers")
    transformers.set_seed(0)
    folder, tokens = tmp_path_factory.mktemp("bert"), ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *WORDS]
    sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 8}
    config = transformers.BertConfig(vocab_size=9, num_hidden_layers=1, **sizes)
    transformers.BertModel(config).save_pretrained(folder)
    transformers.BertTokenizer(vocab={t: n for n, t in enumerate(tokens)}).save_pretrained(folder)
    return EncoderCard(
        title="Tiny", takes="raw text", model=str(folder), revision="r1", dimensions=16
    )


def test_a_texts_embedding_does_not_depend_on_its_batch(text_encoder):
    together = embed_texts(text_encoder, TEXTS[:4], "cpu")
    alone = np.concatenate([embed_texts(text_encoder, [text], "cpu") for text in TEXTS[:4]])
    assert together == pytest.approx(alone, abs=1e-5)
    assert (together**2).mean(axis=1) == pytest.approx(1)


def test_an_images_embedding_is_the_models_of_three_normalised_channels(tmp_path):
    transformers, torch = pytest.importorskip("transformers"), pytest.importorskip("torch")
    sizes = {"hidden_size": 8, "num_attention_heads": 2, "image_size": 4, "patch_size": 2}
    model = transformers.Dinov2Model(transformers.Dinov2Config(num_hidden_layers=1, **sizes)).eval()
    model.save_pretrained(tmp_path)
    place = {"model": str(tmp_path), "revision": "r", "dimensions": 8, "image_side": 4}
    card, images = EncoderCard(title="Tiny", takes="images", **place), torch.rand(3, 4, 4)
    channels = [(images - mean) / std for mean, std in zip(card.mean, card.std, strict=True)]
    expected = model(torch.stack(channels, dim=1)).pooler_output.detach().numpy()
    expected /= np.sqrt((expected**2).mean(axis=1, keepdims=True))
    assert embed_images(card, images[:, None].numpy(), "cpu") == pytest.approx(expected, abs=1e-4)


def test_a_missing_model_gets_a_message_that_says_how_to_get_it(text_encoder):
    with pytest.raises(WacbenchError, match="hf download nobody/nothing --revision r1"):
        embed_texts(text_encoder.model_copy(update={"model": "nobody/nothing"}), TEXTS, "cpu")


def test_a_users_texts_are_embedded_once_in_a_step_of_the_graph(project, text_encoder):
    (project.root / "datasets/encoders/tiny.yaml").write_text(
        yaml.safe_dump(text_encoder.model_dump())
    )
    topics = ["pets" if "cat" in text else "money" for text in TEXTS]
    pd.DataFrame({"note": TEXTS, "topic": topics}).to_csv(project.root / "notes.csv", index=False)
    options = {"label_column": "topic", "text_column": "note"}
    project.suite(["kmeans"], datasets=["notes.csv", "digits"], **options)
    printed = project.run("--features", "Tiny", "--out", project.out)
    assert "digits is left out: no model of --features takes its kind of data" in printed
    assert [(row["dataset"], row["acc"]) for row in project.rows()] == [("notes.csv--tiny", "1.0")]
    assert re.search("features: .* at r1", project.only("results/**/record.json").read_text())
    assert "rule embed" in (project.out / "snakemake.log").read_text()
    project.run("--features", "tiny", "--out", project.out, "--seeds", "2")
    assert "rule embed" not in (project.out / "snakemake.log").read_text()
