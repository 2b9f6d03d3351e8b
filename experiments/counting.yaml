format: 1
title: Rules for an unknown K, by the partition that each picks
function: wacbench.experiments.counting.trial:pick
report: wacbench.experiments.counting.report:section
method: diwac-plus
cases:
  auto: {options: {rule: auto}}
  silhouette: {options: {rule: silhouette}}
  bic: {options: {rule: bic}}
  eigengap: {options: {rule: eigengap}}
  hdbscan: {options: {rule: hdbscan}}
  # It needs the extra `baselines`, so only the cpu budget has it.
  leiden: {options: {rule: leiden}}
budgets:
  paper:
    datasets: {mnist: {}, hhar: {}}
    seeds: 10
    cases: {leiden: null}
  cpu:
    datasets:
      {mnist: {}, digits: {}, coil20: {}, hhar: {}, pendigits: {}, segment: {}, ecoli: {},
       20newsgroups: {}, cstr: {}, agnews: {},
       chainlink: {}, aggregation: {}, unbalance: {},
       fashion-mnist: {}, usps: {}, isolet: {}, wdbc: {}, yeast: {}, reuters-21578: {}, classic3: {},
       stackoverflow: {}, d31: {}, jain: {}, compound: {}}
  quick:
    datasets: {three-moons: {}}
    cases: {leiden: null}
tuning: The rule `auto` was chosen while looking at ARI on 13 of these sets, with seed 100. The others were not tuned.
