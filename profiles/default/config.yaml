# `wacbench run` reads these settings too, by name.
cores: all
keep-going: true
# Each rule hands its job to a process of its own, so Snakemake need not start itself again for it.
force-use-threads: true
# wacbench writes every file atomically, so one that exists is complete.
ignore-incomplete: true
keep-incomplete: true
# Paths and records say what each result was made from, so nothing is lost with .snakemake/.
rerun-triggers: [mtime]
# wacbench holds the folder with a lock that dies with its process.
nolock: true
# The default scheduler starts a solver each time a job ends.
scheduler: greedy
