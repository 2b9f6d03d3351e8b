"""wacbench.bib: an entry for each method, data set and pretrained model that a suite used."""

import re
from collections.abc import Iterator

from wacbench.cards.methods import method_card
from wacbench.datasets.card import EMBEDDED
from wacbench.locations import folder_name
from wacbench.planning.plan import Plan
from wacbench.report.latex_text import in_latex

HEAD = (
    "% The methods and data sets of this run, from their cards. An entry holds what its card's\n"
    "% citation does, which has no venue and may have no title.\n"
)
# "Xie, Girshick and Farhadi (2016), A Title, and what else the card says."
CITATION = re.compile(
    r"(?P<authors>[^()]+) \((?P<year>\d{4})\)(?:, (?P<title>[A-Z][^,]*))?(?:, (?P<note>.*))?"
)
NAME = re.compile(r"((van|von|de) )?[^\W\da-z][^\s,]*( [^\W\da-z][^\s,]*)?")


def bibliography(plan: Plan) -> str:
    sources = dict(_sources(plan))
    return "\n".join([HEAD, *(_entry(key, citation) for key, citation in sources.items())])


def _sources(plan: Plan) -> Iterator[tuple[str, str]]:
    """Each citation with its key. A variant is cited as its base is, unless it has its own."""
    for row, card in plan.methods.items():
        if card.citation:
            yield f"method:{folder_name(plan.entries[row])}", card.citation
        elif card.base:
            yield f"method:{card.base}", method_card(card.base).citation
    for name, data in plan.datasets.items():
        if data.encoder and data.encoder.citation:
            yield f"model:{folder_name(data.encoder.title.lower())}", data.encoder.citation
        if data.citation:
            yield f"data:{name.partition(EMBEDDED)[0]}", data.citation


def _entry(key: str, citation: str) -> str:
    """A citation that does not begin with its authors and a year stays whole, as a note."""
    citation = citation.strip().removesuffix(".")
    fields = {"key": key.partition(":")[2], "note": citation}
    if found := CITATION.fullmatch(citation):
        authors = re.split(r", | and ", found["authors"].removesuffix(" et al."))
        if all(map(NAME.fullmatch, authors)):
            fields = {name: found[name] for name in ("title", "year", "note") if found[name]}
            # Braces keep a family name of two words whole.
            names = [f"{{{_in_bibtex(author)}}}" for author in authors]
            if found["authors"].endswith(" et al."):
                names.append("others")
            return _written(key, [f"author = {{{' and '.join(names)}}}"], fields)
    return _written(key, [], fields)


def _written(key: str, lines: list[str], fields: dict[str, str]) -> str:
    for name, text in fields.items():
        # A second pair of braces keeps a title's capitals.
        value = f"{{{_in_bibtex(text)}}}" if name == "title" else _in_bibtex(text)
        lines.append(f"{name} = {{{value}}}")
    return f"@misc{{{key},\n  " + ",\n  ".join(lines) + "\n}\n"


def _in_bibtex(text: str) -> str:
    """BibTeX counts even escaped braces, so a lone one would end the entry."""
    return in_latex(text.replace("{", "(").replace("}", ")"))
