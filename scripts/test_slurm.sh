#!/usr/bin/env bash
# Runs a small suite on a throw-away one-node SLURM that listens on loopback only.
# It cancels one job half-way, lets another run out of time, and then compares all predictions
# with a local run's.
# Needs root, Debian's slurm-wlm and munge, and wacbench[slurm] on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
daemons=()
trap 'kill "${daemons[@]}" 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
host=$(hostname -s)
export SLURM_CONF="$scratch/slurm.conf" WACBENCH_CACHE="$scratch/cache"
mkdir "$scratch"/{state,spool,bin}

cat >"$SLURM_CONF" <<CONF
ClusterName=wacbench
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthType=auth/munge
AuthInfo=socket=$scratch/munge.socket,cred_expire=5
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
AccountingStorageType=accounting_storage/none
MpiDefault=none
MinJobAge=7200
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=16000
PartitionName=main Nodes=ALL Default=YES MaxTime=INFINITE State=UP
CONF

# Snakemake's job-step plugin drops SLURM_CONF before it calls srun.
printf '#!/bin/sh\nSLURM_CONF=%q exec %q "$@"\n' "$SLURM_CONF" "$(command -v srun)" >"$scratch/bin/srun"
chmod +x "$scratch/bin/srun"
export PATH="$scratch/bin:$PATH"

wait_until() {
    local deadline=$((SECONDS + 900))
    until "$@"; do
        ((SECONDS < deadline)) || { echo "timed out: $*" >&2; exit 1; }
        sleep 0.05
    done
}
node_is_idle() { [[ $(sinfo --noheader --format %T 2>/dev/null) == idle ]]; }

mungekey --create --keyfile "$scratch/munge.key"
munged --foreground --force --key-file "$scratch/munge.key" --socket "$scratch/munge.socket" \
    --pid-file "$scratch/munged.pid" --seed-file "$scratch/munge.seed" &>"$scratch/munged.log" &
daemons+=($!)
wait_until test -S "$scratch/munge.socket"
slurmctld -D &>"$scratch/slurmctld.log" &
daemons+=($!)
slurmd -D &>"$scratch/slurmd.log" &
daemons+=($!)
wait_until node_is_idle

cat >"$scratch/slow.py" <<'PYTHON'
import os
import time

from wacbench.methods import DEC


class Slow(DEC):
    def _scores(self, rows):
        # The first time, for longer than a job may take.
        if "SLURM_JOB_ID" in os.environ and not os.path.exists("slept"):
            open("slept", "w").close()
            time.sleep(600)
        return super()._scores(rows)
PYTHON
cat >"$scratch/slow.yaml" <<<"{base: dec, class: 'slow.py:Slow'}"
cat >"$scratch/suite.yaml" <<SUITE
{datasets: digits, methods: [kmeans, $scratch/slow.yaml], seeds: 1, budget: quick, max_job_minutes: 2}
SUITE

WACBENCH_CHECKPOINT_SECONDS=0 snakemake --profile profiles/slurm --directory "$scratch" \
    --slurm-init-seconds-before-status-checks 2 --config suite="$scratch/suite.yaml" out="$scratch/cluster" &
workflow=$!
daemons+=("$workflow")

find_checkpoint() { checkpoint=$(compgen -G "$scratch/cluster/autoencoders/*/seed-0/*/checkpoints/*.safetensors"); }
wait_until find_checkpoint
folder=${checkpoint%%/checkpoints/*}
scancel --signal KILL --full "$(squeue --noheader --format '%i %k' | grep "${folder##*/}" | cut -d' ' -f1)"
wait "$workflow"
grep "resumed at step" "$folder/job.log"
grep "cluster: resumed" "$scratch"/cluster/runs/digits/slow.yaml/*/*/job.log
scontrol show job | grep "Restarts=1"

wacbench run "$scratch/suite.yaml" --out "$scratch/local"
python - "$scratch/cluster" "$scratch/local" <<'PYTHON'
import sys
from pathlib import Path

from wacbench.results.formats import read_result

cluster, local = (
    {str(run.job): run.record.predictions_digest for run in map(read_result, Path(out).rglob("record.json"))}
    for out in sys.argv[1:]
)
assert len(local) == 2 and None not in local.values(), local
assert cluster == local
print("passed: a cancelled job and a requeued one resumed, and the runs have the local run's predictions")
PYTHON
