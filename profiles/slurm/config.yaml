# snakemake --profile profiles/slurm
# Each rule sets its threads, memory, time and GPU. Add your site's account and partition with
# --default-resources slurm_account=... slurm_partition=...
executor: slurm
jobs: 100
# sacct needs an accounting database, which not every cluster has.
slurm-status-command: squeue
latency-wait: 60
# A job that was pre-empted or ran out of time resumes from its checkpoint.
retries: 2
