"""Raw text with one line for each row is told from a table, and loses no line."""

import gzip

import pytest

from wacbench.datasets.card import encoder_cards
from wacbench.datasets.own.formats import read_contents
from wacbench.datasets.own.loading import load
from wacbench.datasets.own.new_rows import read_new_rows
from wacbench.datasets.own.options import FileOptions
from wacbench.errors import WacbenchError

LINES = ['"The cat, the dog', "Rates rose 2,5 %; banks fell", 'A 5" goal, then, another', "Café"]
LINES *= 3
ORDERS = [f"order {n % 5} was late" for n in range(12)]


@pytest.fixture
def read(tmp_path):
    def reading(lines, name="a.txt", **options):
        content = "\r\n".join(lines).encode("utf-8-sig")
        (tmp_path / name).write_bytes(gzip.compress(content) if "gz" in name else content)
        return read_contents(tmp_path / name, FileOptions(**options))

    return reading


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.txt", {}),
        ("a.txt.gz", {}),
        ("a.txt", {"text_column": "1"}),
        ("a.csv", {"text_column": "line"}),
    ],
)
def test_each_line_is_a_text(read, name, options):
    contents = read([*LINES[:2], " ", *LINES[2:], ""], name, **options)
    assert contents.texts == LINES
    assert "each line is one text" in contents.notes[0]


@pytest.mark.parametrize("options", [{"header": True}, {"text_column": "note"}])
def test_below_a_header(read, options):
    assert read(["Note", *LINES], **options).texts == LINES


def test_sentences_that_could_be_a_table_name_both_flags(read):
    with pytest.raises(WacbenchError, match=r"--text-column line .* --no-header"):
        read(ORDERS)
    with pytest.raises(WacbenchError, match=r"--text-column line .* --no-header"):
        read([f"Hello, {animal}" for animal in ("cat", "dog", "big horse")] * 4)
    assert read(ORDERS, text_column="line").texts == ORDERS
    assert read(ORDERS, header=False).features.ravel().tolist() == [n % 5 for n in range(12)]


@pytest.mark.parametrize("separator", [" ", "\t", ", "])
def test_a_table_of_mostly_words_stays_a_table(read, separator):
    cities = "rome", '"new york, NY"'
    rows = [["name", "city", "age"], *(["ann", cities[n % 2], str(n % 5)] for n in range(12))]
    assert read([separator.join(row) for row in rows]).columns == ["age"]


def test_a_column_named_line_is_a_column(read):
    assert read(["role,line", "king,my horse"], "a.csv", text_column="line").texts == ["my horse"]


def test_a_table_of_words_without_a_header_keeps_its_first_row(read):
    rows = [f"news\t{text}" for text in ORDERS]
    assert read(rows, text_column="2").texts == ORDERS
    assert read(rows, text_column="last").texts == ORDERS
    with pytest.raises(WacbenchError, match=r"line 1 may be a header .* --no-header"):
        read(["topic\ttext", *(f"news\tlate{n}" for n in range(12))], text_column="last")


def test_lines_suit_a_pretrained_model_whose_summary_claims_no_word_counts(tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(ORDERS))
    card = load(tmp_path / "a.txt", FileOptions(clusters=2, text_column="line")).card
    encoder = encoder_cards()["all-minilm-l6-v2"]
    assert card.suits(encoder)
    lines, features = card.embedded(encoder).notes
    assert (lines[:9], features[:9]) == ("each line", "features:")


def test_new_lines_get_a_models_words_however_accents_are_stored(tmp_path):
    (tmp_path / "new.txt").write_text("A cafe\u0301, a cat and a cat\n", encoding="utf-8")
    new = read_new_rows(tmp_path / "new.txt", FileOptions(), ["café", "cat", "dog"], 3)
    assert new.features.toarray().tolist() == [[1, 2, 0]]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("股票上涨。ok", ["ok", "上涨", "票上", "股票"]),
        ("猫が好き", ["が好", "好き", "猫が"]),
        ("हिंदी किताब", ["किताब", "हिंदी"]),
    ],
)
def test_words_in_other_scripts(read, line, words):
    assert read([line], text_column="line").columns == words


def test_the_columns_beside_a_text_are_named_as_left_out(read):
    lines = ["ticket,note", *(f"T-{n},{text}" for n, text in enumerate(ORDERS))]
    assert (
        "left out beside the text: 'ticket'" in read(lines, "a.csv", text_column="note").notes[-1]
    )
    with_ids = read(lines, "a.csv", text_column="note", id_column="ticket")
    assert (with_ids.ids[:2], "left out" in str(with_ids.notes)) == (["T-0", "T-1"], False)
