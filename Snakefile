"""The full replication is `snakemake --cores all`; add `--config suite=cpu` for another suite."""

from wacbench.engine.rules import Rules

wac = Rules(workflow, config)


wildcard_constraints:
    dataset=r"[^/]+",
    method=r"[^/]+",
    experiment=r"[^/]+",
    case=r"[^/]+",
    seed=r"\d+",
    key=r"[0-9a-f]+",


rule all:
    """The suite's tables, and the verdicts if it has experiments."""
    input:
        wac.tables,


include: "workflow/rules/data.smk"
include: "workflow/rules/training.smk"
include: "workflow/rules/results.smk"


onstart:
    wac.start()


onsuccess:
    wac.finish(succeeded=True)


onerror:
    wac.finish(succeeded=False)
