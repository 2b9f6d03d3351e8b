# The key in each path is a digest of what is asked for. A result whose data or code has changed is
# moved away before Snakemake looks. Predictions and checkpoints lie beside a record, undeclared, and
# survive a failed job.
AUTOENCODER = wac.out / "autoencoders/{dataset}/seed-{seed}/{key}"
RUN = wac.out / "runs/{dataset}/{method}/seed-{seed}/{key}"
TRIAL = wac.out / "trials/{experiment}/{dataset}/{case}/seed-{seed}/{key}"

RESOURCES = dict(
    mem_mb=wac.memory_to_train,
    runtime=wac.minutes,
    # What a cluster is asked for, and a share of this machine's GPUs.
    gpu=wac.gpus,
    gpu_slots=wac.gpu_slots,
)


rule pretrain:
    """Train the auto-encoder that the deep methods share, for one data set and seed."""
    input:
        features=wac.features,
        edits=wac.edits,
    output:
        AUTOENCODER / "autoencoder.safetensors",
    log:
        AUTOENCODER / "job.log",
    priority: wac.priority
    threads: 1
    resources:
        **RESOURCES,
    run:
        wac.train(
            wildcards.key,
            features=input.features,
            into=output[0],
            log=log[0],
            threads=threads,
            minutes=resources.runtime,
        )


rule fit:
    """Run one method on one data set and seed. It never sees the labels."""
    input:
        features=wac.features,
        autoencoder=wac.autoencoder,
        edits=wac.edits,
    output:
        RUN / "record.json",
    log:
        RUN / "job.log",
    priority: wac.priority
    threads: 1
    resources:
        **RESOURCES,
    run:
        wac.train(
            wildcards.key,
            features=input.features,
            results=input.autoencoder,
            into=output[0],
            log=log[0],
            threads=threads,
            minutes=resources.runtime,
        )


rule trial:
    """Run one case of an experiment on one data set and seed."""
    input:
        features=wac.features,
        autoencoder=wac.autoencoder,
        partitions=wac.partitions,
        labels=wac.true_classes,
        edits=wac.edits,
    output:
        TRIAL / "trial.json",
    log:
        TRIAL / "job.log",
    priority: wac.priority
    threads: 1
    resources:
        **RESOURCES,
    run:
        wac.train(
            wildcards.key,
            features=input.features,
            results=[*input.autoencoder, *input.partitions],
            labels=input.labels,
            into=output[0],
            log=log[0],
            threads=threads,
            minutes=resources.runtime,
        )
