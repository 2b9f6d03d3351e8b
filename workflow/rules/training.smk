# The key in each path covers the settings, the data and the code, so a file that exists is
# up to date. Checkpoints and predictions lie beside it, undeclared, and survive a failed job.
rule pretrain:
    input:
        ancient(wac.training_inputs),
    output:
        wac.autoencoders / "autoencoder.safetensors",
    log:
        wac.autoencoders / "job.log",
    params:
        job=wac.job_command,
    priority: 1
    threads: 1
    resources:
        mem_mb=wac.memory_to_train,
        runtime=wac.minutes_to_train,
        gpu=wac.gpus_to_train,
    shell:
        "{params.job:q} train {wildcards.key} --log {log:q}"


use rule pretrain as fit with:
    output:
        wac.runs / "record.json",
    log:
        wac.runs / "job.log",
    priority: 0


use rule pretrain as trial with:
    output:
        wac.trials / "trial.json",
    log:
        wac.trials / "job.log",
    priority: 0
