format: 1
title: How the start of EM and its variance floor move AE+GMM and GMM
function: wacbench.experiments.shared.fitting:fit
report: wacbench.experiments.starts.report:section
cases:
  codes-best-kmeans: {method: ae-gmm, settings: {em_start: best-kmeans, variance_floor: 1.0e-3}}
  codes-likeliest: {method: ae-gmm, settings: {em_start: likeliest, variance_floor: 1.0e-6}}
  raw-likeliest: {method: gmm, settings: {em_start: likeliest, variance_floor: 1.0e-6}}
  raw-floor-1e-6: {method: gmm, settings: {variance_floor: 1.0e-6}}
  raw-floor-1e-3: {method: gmm, settings: {variance_floor: 1.0e-3}}
  raw-floor-4e-3: {method: gmm, settings: {variance_floor: 4.0e-3}}
  raw-floor-1e-1: {method: gmm, settings: {variance_floor: 1.0e-1}}
budgets:
  paper: {datasets: {mnist: {}, hhar: {}}, seeds: 5}
  cpu: {datasets: {mnist: {}, hhar: {}}, seeds: 5}
  quick: {datasets: {digits: {}}}
