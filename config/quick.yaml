# A first run: small networks, and data that needs no download.
format: 1
datasets: [digits]
methods: [diwac, diwac-literal, gewac, vade, dec, ae-gmm, gmm, kmeans, diwac-plus]
seeds: 3
budget: quick
