# The leaderboard on raw features: the 22 data sets of the test tier, and then the 42 for
# development. docs/leaderboard.md has its rules.
format: 1
datasets:
  [banknote, dermatology, extyaleb, hepatitis, mammographic, pulsar, sms-spam, spambase,
   student-grade, user-knowledge, phishing, wireless, hepta, line, labirynth, z1, x3, s4,
   search-snippets, biomedical, orl, cifar10, hhar, pendigits, segment, ecoli, isolet, wdbc, yeast,
   bird-bones, breast-cancer, date-fruit, echocardiogram, fetal-health, heart-attack, parkinsons,
   pistachio, raisin, seeds, spectf, turkish-music, world12d, zoo, chainlink, aggregation,
   unbalance, d31, jain, compound, target, pathbased, stripes, mk2, 20newsgroups, cstr,
   reuters-21578, classic3, agnews, stackoverflow, mnist, digits, coil20, fashion-mnist, usps]
methods:
  [kmeans, kmeans-lsa, gmm, ward, spectral, hdbscan, leiden, genie, umap-kmeans, finch, evoc,
   turtle, temi, ae-gmm, dec, idec, dcn, n2d, diwac, diwac-plus]
seeds: 3
budget: cpu
leaderboard: true
