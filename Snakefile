"""The full replication is `snakemake --cores all`; add `--config suite=cpu` for another suite."""

from wacbench.cli.workflow import Workflow

wac = Workflow.for_snakemake(
    config, main=workflow.is_main_process, dry_run=workflow.output_settings.dryrun
)


wildcard_constraints:
    dataset=r"[^/]+",
    method=r"[^/]+",
    experiment=r"[^/]+",
    case=r"[^/]+",
    seed=r"\d+",
    key=r"[0-9a-f]+",


localrules:
    tables,
    fetch,


# It declares no output, so it always runs, and a failure never deletes the earlier tables.
rule tables:
    input:
        labels=wac.labels_files,
        records=wac.pending_records,
    log:
        wac.tables_log,
    params:
        job=wac.job_command,
    shell:
        "{params.job:q} tables > {log:q}"


include: "workflow/rules/data.smk"
include: "workflow/rules/training.smk"


onsuccess:
    wac.show_tables()


onerror:
    wac.salvage_tables()
