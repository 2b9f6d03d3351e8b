# The source files are not declared, so that Snakemake never deletes one that a user put there.
rule fetch:
    output:
        wac.prepared / "sources.json",
    log:
        wac.prepared / "fetch.log",
    params:
        job=wac.job_command,
    shell:
        "{params.job:q} fetch {wildcards.dataset:q} --log {log:q}"


rule prepare:
    input:
        ancient(rules.fetch.output),
    output:
        features=wac.prepared / "features.safetensors",
        labels=wac.prepared / "labels.safetensors",
    log:
        wac.prepared / "prepare.log",
    params:
        job=wac.job_command,
    resources:
        mem_mb=wac.memory_to_prepare,
        runtime=30,
    shell:
        "{params.job:q} prepare {wildcards.dataset:q} --log {log:q}"
