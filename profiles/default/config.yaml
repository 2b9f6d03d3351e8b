cores: all
keep-going: true
# wacbench writes every file atomically, so one that exists is complete.
ignore-incomplete: true
keep-incomplete: true
# Settings, data and code are in the paths, so Snakemake's own bookkeeping is not needed.
rerun-triggers: [mtime]
drop-metadata: true
# wacbench holds the folder with a lock that dies with its process.
nolock: true
# The default scheduler starts a solver each time a job ends.
scheduler: greedy
