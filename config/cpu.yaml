# Shortened schedules, for a machine without a GPU.
format: 1
datasets: [mnist, reuters-10k, hhar]
methods: [diwac, diwac-literal, gewac, vade, dec, ae-gmm, gmm, kmeans, diwac-plus]
seeds: 5
budget: cpu
