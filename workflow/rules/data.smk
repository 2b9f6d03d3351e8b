# The recipe is a digest of the sources' checksums and of the code that prepares them.
PREPARED = wac.cache / "prepared/{dataset}/{recipe,[0-9a-f]+}"
EMBEDDED = wac.cache / "embedded/{dataset}/{recipe,[0-9a-f]+}"


# The source files are not declared, so that Snakemake never deletes one that a user put there.
rule fetch:
    """Find a data set's files in the mirror or download them, and check them."""
    output:
        PREPARED / "sources.json",
    log:
        PREPARED / "fetch.log",
    priority: wac.top_priority
    localrule: True
    run:
        wac.fetch(into=output[0], log=log[0])


rule prepare:
    """Turn the sources into shuffled features and, in a file of their own, the labels."""
    input:
        rules.fetch.output,
    output:
        features=PREPARED / "features.safetensors",
        labels=PREPARED / "labels.safetensors",
    log:
        PREPARED / "prepare.log",
    priority: wac.top_priority
    resources:
        mem_mb=wac.memory_to_prepare,
        runtime=30,
    run:
        wac.prepare(into=output.features, log=log[0])


rule embed:
    """With --features: a pretrained model's embedding of each image or text."""
    input:
        wac.source,
    output:
        features=EMBEDDED / "features.safetensors",
        labels=EMBEDDED / "labels.safetensors",
    log:
        EMBEDDED / "embed.log",
    priority: wac.top_priority
    threads: 8
    resources:
        mem_mb=4000,
        runtime=240,
        gpu=wac.gpus,
        gpu_slots=wac.gpu_slots,
    run:
        wac.prepare(into=output.features, log=log[0], threads=threads)
