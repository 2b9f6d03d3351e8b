# k-means on 26 tables, beside CLUBench's result files (xiaofeng-github/CLUBench at 2e1e03a).
format: 1
citation: CLUBench (KDD 2026, arXiv 2605.29933).
datasets:
  [bird-bones, breast-cancer, date-fruit, echocardiogram, fetal-health, heart-attack, parkinsons,
   pistachio, raisin, seeds, spectf, turkish-music, world12d, zoo, banknote, dermatology, extyaleb,
   hepatitis, mammographic, pulsar, sms-spam, spambase, student-grade, user-knowledge, phishing,
   wireless]
methods: [kmeans]
seeds: 5
budget: cpu
figures: false
published_note: >-
  They are of its first configuration of k-means, on standardised columns. Its code's default is 10
  starts, and ours has 20.
published:
  kmeans:
    bird-bones: {acc: 44.84, nmi_arithmetic: 27.79, ari: 24.05}
    breast-cancer: {acc: 95.70, nmi_arithmetic: 73.09, ari: 83.34}
    date-fruit: {acc: 74.32, nmi_arithmetic: 70.21, ari: 68.55}
    echocardiogram: {acc: 86.89, nmi_arithmetic: 38.78, ari: 52.55}
    fetal-health: {acc: 64.44, nmi_arithmetic: 20.19, ari: 18.76}
    heart-attack: {acc: 81.45, nmi_arithmetic: 32.70, ari: 39.35}
    parkinsons: {acc: 57.95, nmi_arithmetic: 10.79, ari: -9.51}
    pistachio: {acc: 75.95, nmi_arithmetic: 24.67, ari: 26.87}
    raisin: {acc: 76.84, nmi_arithmetic: 33.87, ari: 28.76}
    seeds: {acc: 91.90, nmi_arithmetic: 72.79, ari: 77.33}
    spectf: {acc: 55.75, nmi_arithmetic: 9.11, ari: 1.07}
    turkish-music: {acc: 57.35, nmi_arithmetic: 31.78, ari: 28.62}
    world12d: {acc: 81.73, nmi_arithmetic: 77.69, ari: 75.55}
    zoo: {acc: 85.15, nmi_arithmetic: 84.71, ari: 80.44}
    banknote: {acc: 55.86, nmi_arithmetic: 1.08, ari: 1.30}
    dermatology: {acc: 73.35, nmi_arithmetic: 86.38, ari: 70.42}
    extyaleb: {acc: 52.92, nmi_arithmetic: 42.41, ari: 19.70}
    hepatitis: {acc: 77.00, nmi_arithmetic: 16.05, ari: 24.11}
    mammographic: {acc: 79.76, nmi_arithmetic: 29.26, ari: 35.35}
    pulsar: {acc: 93.46, nmi_arithmetic: 39.65, ari: 59.79}
    sms-spam: {acc: 87.64, nmi_arithmetic: 8.82, ari: 11.02}
    spambase: {acc: 59.86, nmi_arithmetic: 1.04, ari: -0.49%}
    student-grade: {acc: 78.73, nmi_arithmetic: 21.38, ari: 32.09}
    user-knowledge: {acc: 44.03, nmi_arithmetic: 22.19, ari: 15.83}
    phishing: {acc: 67.35, nmi_arithmetic: 24.06, ari: 32.16}
    wireless: {acc: 92.75, nmi_arithmetic: 80.42, ari: 81.82}
