# Written by `wacbench check --update`. Accuracy and gain are in points.
format: 1
revisions:
  ae-gmm: 1
  clustergan: 1
  dcn: 1
  dec: 1
  depict: 1
  diwac: 1
  diwac-literal: 1
  diwac-plus: 2
  gar: 1
  genie: 1
  gewac: 1
  gmm: 1
  hdbscan: 1
  idec: 1
  imsat: 1
  kmeans: 1
  leiden: 1
  n2d: 1
  spectral: 1
  turtle: 1
  umap-kmeans: 1
  vade: 1
  ward: 1
signals:
  digits/ae-gmm/accuracy: {values: [76.92], tolerance: 10.55}
  digits/ae-gmm/failed runs: {values: [0.0], tolerance: 0.0}
  digits/ae-gmm/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.0047}
  digits/clustergan/accuracy: {values: [27.34], tolerance: 9.86}
  digits/clustergan/failed runs: {values: [0.0], tolerance: 0.0}
  digits/clustergan/loss rounds: {values: [9.97965, 9.97692, 9.97037, 9.96611], tolerance: 0.2}
  digits/clustergan/loss rounds 2: {values: [23.1243, 23.129, 23.1304, 23.1232], tolerance: 0.46}
  digits/dcn/accuracy: {values: [72.98], tolerance: 9.53}
  digits/dcn/failed runs: {values: [0.0], tolerance: 0.0}
  digits/dcn/gain: {values: [-0.02], tolerance: 1.64}
  digits/dcn/loss cluster: {values: [14.9758, 14.7785, 14.9873, 14.8252, 14.9209, 14.6368, 14.7835, 14.5495], tolerance: 0.3}
  digits/dcn/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.0047}
  digits/dec/accuracy: {values: [73.59], tolerance: 9.18}
  digits/dec/failed runs: {values: [0.0], tolerance: 0.0}
  digits/dec/gain: {values: [0.6], tolerance: 2.06}
  digits/dec/loss cluster: {values: [0.000125147, 0.000127299, 0.000127475, 0.000126029, 0.000125294, 0.000127399, 0.000127535, 0.000126048], tolerance: 2.6e-06}
  digits/dec/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.0047}
  digits/dec/loss pretrain-pair-1: {values: [0.117106, 0.11584, 0.11542], tolerance: 0.0023}
  digits/dec/loss pretrain-pair-2: {values: [0.00036909, 0.000362494, 0.000377368], tolerance: 7.5e-06}
  digits/dec/loss pretrain-pair-3: {values: [2.7958e-06, 2.759e-06, 2.68201e-06], tolerance: 5.6e-08}
  digits/dec/loss pretrain-pair-4: {values: [1.76853e-08, 1.77403e-08, 1.76883e-08], tolerance: 3.5e-10}
  digits/dec/loss pretrain-stack: {values: [0.116218, 0.112563, 0.114052, 0.115313, 0.112418, 0.114504], tolerance: 0.0023}
  digits/depict/accuracy: {values: [63.12], tolerance: 7.4}
  digits/depict/failed runs: {values: [0.0], tolerance: 0.0}
  digits/depict/gain: {values: [-7.26], tolerance: 6.06}
  digits/depict/loss cluster: {values: [3.02692, 3.02654, 3.01481, 3.02827, 3.02039, 3.02682, 3.01607, 3.01821, 3.02516, 3.02449, 3.02635], tolerance: 0.061}
  digits/depict/loss head: {values: [2.93161, 2.91852, 2.92879, 2.92151, 2.92757, 2.93158, 2.92694, 2.90536, 2.92719, 2.92518], tolerance: 0.059}
  digits/depict/loss pretrain: {values: [0.724201, 0.729144, 0.730754, 0.720744, 0.734255, 0.725876, 0.721539, 0.735316, 0.721371, 0.7251], tolerance: 0.015}
  digits/diwac-literal/accuracy: {values: [10.18], tolerance: 4.87}
  digits/diwac-literal/failed runs: {values: [0.0], tolerance: 0.0}
  digits/diwac-literal/gain: {values: [-66.74], tolerance: 12.56}
  digits/diwac-literal/loss core: {values: [-0.016944, -0.0323669, -0.0409071], tolerance: 0.00082}
  digits/diwac-literal/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.0047}
  digits/diwac-literal/loss warm-up: {values: [-0.00598618, -0.00852626, -0.0141986, -0.0164519], tolerance: 0.00033}
  digits/diwac-plus/accuracy: {values: [90.51], tolerance: 1.5}
  digits/diwac-plus/failed runs: {values: [0.0], tolerance: 0.0}
  digits/diwac-plus/gain: {values: [0.22], tolerance: 1.5}
  digits/diwac-plus/loss search: {values: [-1.81367, -2.04799, -2.15613, -2.26868, -2.34164, -2.30912, -2.3934, -2.35747], tolerance: 0.048}
  digits/diwac-plus/loss separate: {values: [-0.372844, -0.461539, -0.557026, -0.639727, -0.741142, -0.808943, -0.919501, -1.00082], tolerance: 0.02}
  digits/diwac/accuracy: {values: [74.74], tolerance: 9.57}
  digits/diwac/failed runs: {values: [0.0], tolerance: 0.0}
  digits/diwac/gain: {values: [-2.18], tolerance: 3.89}
  digits/diwac/loss core: {values: [-0.0187196, -0.0310817, -0.0338469, -0.0389733, -0.0493295, -0.0629963, -0.0647668, -0.0797041], tolerance: 0.0016}
  digits/diwac/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.0047}
  digits/diwac/loss warm-up: {values: [-0.00598618, -0.00852626, -0.0141986, -0.0164519], tolerance: 0.00033}
  digits/gar/accuracy: {values: [54.12], tolerance: 13.69}
  digits/gar/failed runs: {values: [0.0], tolerance: 0.0}
  digits/gar/loss views: {values: [2.68201, 2.66456, 2.68272, 2.64513, 2.63112, 2.63985, 2.63077, 2.65025], tolerance: 0.054}
  digits/genie/accuracy: {values: [83.14], tolerance: 1.5}
  digits/genie/failed runs: {values: [0.0], tolerance: 0.0}
  digits/gewac/accuracy: {values: [76.86], tolerance: 10.92}
  digits/gewac/failed runs: {values: [0.0], tolerance: 0.0}
  digits/gewac/gain: {values: [-0.06], tolerance: 1.5}
  digits/gewac/loss core: {values: [-0.143445, -0.209473, -0.283051, -0.35643, -0.43052, -0.484039, -0.552667, -0.638312], tolerance: 0.013}
  digits/gewac/loss core 2: {values: [0.191913, 0.263714, 0.342925, 0.418821, 0.488267, 0.540062, 0.624158, 0.725269], tolerance: 0.015}
  digits/gewac/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.0047}
  digits/gewac/loss warm-up: {values: [-0.0180379, -0.0482733, -0.0732581, -0.100657], tolerance: 0.002}
  digits/gmm/accuracy: {values: [71.01], tolerance: 7.47}
  digits/gmm/failed runs: {values: [0.0], tolerance: 0.0}
  digits/hdbscan/accuracy: {values: [86.42], tolerance: 1.5}
  digits/hdbscan/failed runs: {values: [0.0], tolerance: 0.0}
  digits/idec/accuracy: {values: [74.4], tolerance: 9.76}
  digits/idec/failed runs: {values: [0.0], tolerance: 0.0}
  digits/idec/gain: {values: [1.41], tolerance: 2.22}
  digits/idec/loss cluster: {values: [0.233486, 0.232478, 0.232835, 0.231528, 0.230844, 0.229774, 0.230107, 0.228883], tolerance: 0.0047}
  digits/idec/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.0047}
  digits/imsat/accuracy: {values: [75.81], tolerance: 12.87}
  digits/imsat/failed runs: {values: [0.0], tolerance: 0.0}
  digits/imsat/loss cluster: {values: [-0.690768, -0.690767, -0.69077, -0.69077, -0.690769], tolerance: 0.014}
  digits/kmeans/accuracy: {values: [77.73], tolerance: 6.25}
  digits/kmeans/failed runs: {values: [0.0], tolerance: 0.0}
  digits/leiden/accuracy: {values: [81.32], tolerance: 4.25}
  digits/leiden/failed runs: {values: [0.0], tolerance: 0.0}
  digits/n2d/accuracy: {values: [81.44], tolerance: 5.99}
  digits/n2d/failed runs: {values: [0.0], tolerance: 0.0}
  digits/spectral/accuracy: {values: [80.8], tolerance: 1.5}
  digits/spectral/failed runs: {values: [0.0], tolerance: 0.0}
  digits/turtle/accuracy: {values: [43.1], tolerance: 10.87}
  digits/turtle/failed runs: {values: [0.0], tolerance: 0.0}
  digits/turtle/loss rounds: {values: [2.3275, 2.3056, 2.30024, 2.29781, 2.29887, 2.29767, 2.29632, 2.29655], tolerance: 0.047}
  digits/turtle/loss rounds 2: {values: [-20.5656, -20.5965, -20.6159, -20.6359, -20.6576, -20.6691, -20.6697, -20.6822], tolerance: 0.41}
  digits/umap-kmeans/accuracy: {values: [88.19], tolerance: 1.5}
  digits/umap-kmeans/failed runs: {values: [0.0], tolerance: 0.0}
  digits/vade/accuracy: {values: [75.72], tolerance: 7.79}
  digits/vade/failed runs: {values: [0.0], tolerance: 0.0}
  digits/vade/gain: {values: [1.54], tolerance: 3.22}
  digits/vade/loss cluster: {values: [66.964, 67.1256, 66.7672, 66.8697, 67.0702, 66.8195, 66.7061, 66.7964], tolerance: 1.3}
  digits/vade/loss pretrain: {values: [0.693879, 0.691581, 0.689167, 0.685116, 0.679159, 0.670294, 0.657389, 0.640348], tolerance: 0.014}
  digits/ward/accuracy: {values: [84.03], tolerance: 1.5}
  digits/ward/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/ae-gmm/accuracy: {values: [53.58], tolerance: 7.42}
  hhar/ae-gmm/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/ae-gmm/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  hhar/clustergan/loss rounds: {values: [8.84963, 8.77929, 8.72934, 8.69605], tolerance: 0.18}
  hhar/clustergan/loss rounds 2: {values: [18.0145, 18.0216, 18.0213, 18.0151], tolerance: 0.36}
  hhar/dcn/loss cluster: {values: [302.772, 306.814, 306.376, 310.894, 307.57, 300.443, 298.478, 310.958], tolerance: 6.2}
  hhar/dcn/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  hhar/dec/accuracy: {values: [52.94], tolerance: 19.0}
  hhar/dec/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/dec/gain: {values: [0.95], tolerance: 2.55}
  hhar/dec/loss cluster: {values: [0.00691085, 0.00767703, 0.00682002, 0.00683685, 0.0087223, 0.00916344, 0.00780437, 0.00759755], tolerance: 0.00018}
  hhar/dec/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  hhar/dec/loss pretrain-pair-1: {values: [0.271262, 0.274615, 0.279035], tolerance: 0.0056}
  hhar/dec/loss pretrain-pair-2: {values: [0.00697303, 0.00678551, 0.00704524], tolerance: 0.00014}
  hhar/dec/loss pretrain-pair-3: {values: [3.57943e-05, 3.69283e-05, 3.53751e-05], tolerance: 7.4e-07}
  hhar/dec/loss pretrain-pair-4: {values: [2.75639e-07, 2.7748e-07, 2.69676e-07], tolerance: 5.5e-09}
  hhar/dec/loss pretrain-stack: {values: [0.273258, 0.274869, 0.269537, 0.275475, 0.274339, 0.271962], tolerance: 0.0055}
  hhar/diwac-literal/accuracy: {values: [20.16], tolerance: 10.64}
  hhar/diwac-literal/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/diwac-literal/gain: {values: [-33.42], tolerance: 11.55}
  hhar/diwac-literal/loss core: {values: [-0.141864, -0.218272, -0.294971], tolerance: 0.0059}
  hhar/diwac-literal/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  hhar/diwac-literal/loss warm-up: {values: [0.00906566, -0.0319902, -0.0683195, -0.10494], tolerance: 0.0021}
  hhar/diwac-plus/accuracy: {values: [84.33], tolerance: 16.5}
  hhar/diwac-plus/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/diwac-plus/loss search: {values: [-1.6041, -1.75105, -1.8288, -1.85928, -1.89616, -1.9101, -1.91475, -1.9479], tolerance: 0.039}
  hhar/diwac-plus/loss separate: {values: [-0.327337, -0.454541, -0.552353, -0.654174, -0.758296, -0.857137, -0.930146, -0.992778], tolerance: 0.02}
  hhar/diwac/accuracy: {values: [41.04], tolerance: 22.38}
  hhar/diwac/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/diwac/gain: {values: [-12.54], tolerance: 20.9}
  hhar/diwac/loss core: {values: [-0.134601, -0.210563, -0.284544, -0.371411, -0.453375, -0.546023, -0.637352, -0.722154], tolerance: 0.014}
  hhar/diwac/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  hhar/diwac/loss warm-up: {values: [0.00906566, -0.0319902, -0.0683195, -0.10494], tolerance: 0.0021}
  hhar/gewac/accuracy: {values: [51.61], tolerance: 9.95}
  hhar/gewac/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/gewac/gain: {values: [-1.97], tolerance: 6.0}
  hhar/gewac/loss core: {values: [-1.12276, -1.70416, -2.15238, -2.69725, -3.15626, -3.69818, -4.16729, -4.72409], tolerance: 0.094}
  hhar/gewac/loss core 2: {values: [1.59503, 2.13642, 2.58853, 3.14208, 3.56751, 4.07559, 4.55505, 5.19196], tolerance: 0.1}
  hhar/gewac/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  hhar/gewac/loss warm-up: {values: [-0.0937673, -0.289457, -0.493462, -0.720339], tolerance: 0.014}
  hhar/gmm/accuracy: {values: [46.22], tolerance: 12.14}
  hhar/gmm/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/idec/loss cluster: {values: [0.548346, 0.544272, 0.553401, 0.543404, 0.544335, 0.540396, 0.549138, 0.538977], tolerance: 0.011}
  hhar/idec/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  hhar/imsat/loss cluster: {values: [-0.537486, -0.537505, -0.537513, -0.537518, -0.53752], tolerance: 0.011}
  hhar/kmeans/accuracy: {values: [60.02], tolerance: 1.5}
  hhar/kmeans/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/turtle/loss rounds: {values: [1.72228, 1.77497, 1.7852, 1.77143, 1.75566, 1.7441, 1.74881, 1.75788], tolerance: 0.036}
  hhar/turtle/loss rounds 2: {values: [-15.0583, -15.7802, -16.031, -15.9558, -15.8692, -15.7718, -15.8268, -15.9021], tolerance: 0.32}
  hhar/vade/accuracy: {values: [53.0], tolerance: 19.49}
  hhar/vade/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/vade/gain: {values: [0.74], tolerance: 2.55}
  hhar/vade/loss cluster: {values: [1561.97, 1537.98, 1593.62, 1530.44, 1566.56, 1529.0, 1546.57, 1554.01], tolerance: 32.0}
  hhar/vade/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  metrics/acc: {values: [0.52173913], tolerance: 1.0e-08}
  metrics/ami: {values: [0.26282263], tolerance: 1.0e-08}
  metrics/ari: {values: [0.200631912], tolerance: 1.0e-08}
  metrics/nce: {values: [0.353487887], tolerance: 1.0e-08}
  metrics/nmi: {values: [0.18224662], tolerance: 1.0e-08}
  metrics/nmi_arithmetic: {values: [0.308305589], tolerance: 1.0e-08}
  metrics/purity: {values: [0.630434783], tolerance: 1.0e-08}
  mnist/ae-gmm/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.0023}
  mnist/clustergan/loss rounds: {values: [9.89702, 9.8855, 9.86965, 9.85536], tolerance: 0.2}
  mnist/clustergan/loss rounds 2: {values: [23.1266, 23.1262, 23.1351, 23.1303], tolerance: 0.46}
  mnist/dcn/loss cluster: {values: [91.201, 88.0609, 85.6512, 90.0021, 90.9154, 87.2921, 86.2774, 88.6488], tolerance: 1.8}
  mnist/dcn/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.0023}
  mnist/dec/loss cluster: {values: [0.00148007, 0.0016067, 0.0014787, 0.00153529, 0.00149739, 0.0016175, 0.00148533, 0.00153796], tolerance: 3.2e-05}
  mnist/dec/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.0023}
  mnist/dec/loss pretrain-pair-1: {values: [0.0579368, 0.0566282, 0.0564303], tolerance: 0.0012}
  mnist/dec/loss pretrain-pair-2: {values: [0.00232948, 0.00242079, 0.00240575], tolerance: 4.8e-05}
  mnist/dec/loss pretrain-pair-3: {values: [1.6761e-05, 1.61921e-05, 1.67606e-05], tolerance: 3.4e-07}
  mnist/dec/loss pretrain-pair-4: {values: [9.66366e-08, 9.84756e-08, 1.00942e-07], tolerance: 2.0e-09}
  mnist/dec/loss pretrain-stack: {values: [0.0576076, 0.0563859, 0.0554534, 0.0570869, 0.0585537, 0.0576731], tolerance: 0.0012}
  mnist/depict/loss cluster: {values: [3.2344, 3.23463, 3.2372, 3.23351, 3.23356, 3.23456, 3.23518, 3.23325, 3.23196, 3.23462, 3.23019], tolerance: 0.065}
  mnist/depict/loss head: {values: [3.15555, 3.1421, 3.14383, 3.14924, 3.14075, 3.1266, 3.12803, 3.14931, 3.13898, 3.13602], tolerance: 0.063}
  mnist/depict/loss pretrain: {values: [0.938692, 0.937985, 0.940054, 0.938752, 0.937814, 0.938712, 0.938005, 0.936827, 0.936995, 0.934269], tolerance: 0.019}
  mnist/diwac-literal/loss core: {values: [-0.0270675, -0.0458751, -0.0601635], tolerance: 0.0012}
  mnist/diwac-literal/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.0023}
  mnist/diwac-literal/loss warm-up: {values: [0.00952766, 0.000990695, -0.00558783, -0.0151304], tolerance: 0.0003}
  mnist/diwac-plus/loss search: {values: [-1.71704, -1.81012, -1.98102, -2.04533, -2.07934, -2.07685, -2.07074, -2.12276], tolerance: 0.042}
  mnist/diwac-plus/loss separate: {values: [-0.400583, -0.513808, -0.604225, -0.692992, -0.802238, -0.869304, -0.972843, -1.06334], tolerance: 0.021}
  mnist/diwac/loss core: {values: [-0.0289097, -0.0367065, -0.0556541, -0.070096, -0.0966365, -0.137056, -0.163187, -0.19315], tolerance: 0.0039}
  mnist/diwac/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.0023}
  mnist/diwac/loss warm-up: {values: [0.00952766, 0.000990695, -0.00558783, -0.0151304], tolerance: 0.0003}
  mnist/gar/loss views: {values: [2.63061, 2.61524, 2.6057, 2.57707, 2.56974, 2.56463, 2.58363, 2.54455], tolerance: 0.053}
  mnist/gewac/loss core: {values: [-0.331262, -0.537838, -0.757606, -0.950858, -1.16975, -1.42338, -1.65357, -1.87175], tolerance: 0.037}
  mnist/gewac/loss core 2: {values: [0.520498, 0.705253, 0.961691, 1.14645, 1.36083, 1.62935, 1.85956, 2.09069], tolerance: 0.042}
  mnist/gewac/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.0023}
  mnist/gewac/loss warm-up: {values: [-0.00365202, -0.0598803, -0.119191, -0.188413], tolerance: 0.0038}
  mnist/idec/loss cluster: {values: [0.110761, 0.113885, 0.111633, 0.116864, 0.110304, 0.113401, 0.11113, 0.116296], tolerance: 0.0023}
  mnist/idec/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.0023}
  mnist/imsat/loss cluster: {values: [-0.69072, -0.690743, -0.690752, -0.690758, -0.690761], tolerance: 0.014}
  mnist/turtle/loss rounds: {values: [2.30129, 2.30051, 2.2991, 2.29794, 2.29561, 2.29456, 2.29436, 2.29468], tolerance: 0.046}
  mnist/turtle/loss rounds 2: {values: [-20.6467, -20.6938, -20.7132, -20.7166, -20.7164, -20.7105, -20.716, -20.7146], tolerance: 0.41}
  mnist/vade/loss cluster: {values: [565.957, 565.64, 565.443, 565.613, 565.451, 565.35, 565.852, 565.724], tolerance: 11.0}
  mnist/vade/loss pretrain: {values: [0.693282, 0.691867, 0.689124, 0.684259, 0.675206, 0.660563, 0.63801, 0.606526], tolerance: 0.014}
  rcv1-sample-10k/ae-gmm/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
  rcv1-sample-10k/clustergan/loss rounds: {values: [7.86971, 7.72535, 7.53347, 7.35714], tolerance: 0.16}
  rcv1-sample-10k/clustergan/loss rounds 2: {values: [13.9599, 13.9675, 13.966, 13.9595], tolerance: 0.28}
  rcv1-sample-10k/dcn/loss cluster: {values: [2001.11, 2000.82, 2000.43, 2000.21, 1999.87, 1999.63, 1999.43, 1999.18], tolerance: 40.0}
  rcv1-sample-10k/dcn/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
  rcv1-sample-10k/dec/loss cluster: {values: [0.0166308, 0.0167565, 0.0172863, 0.0162822, 0.0169693, 0.0170074, 0.0173698, 0.0162724], tolerance: 0.00035}
  rcv1-sample-10k/dec/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
  rcv1-sample-10k/dec/loss pretrain-pair-1: {values: [0.500714, 0.500782, 0.500685], tolerance: 0.01}
  rcv1-sample-10k/dec/loss pretrain-pair-2: {values: [0.0494474, 0.0501222, 0.049893], tolerance: 0.001}
  rcv1-sample-10k/dec/loss pretrain-pair-3: {values: [0.000285322, 0.000292802, 0.000294627], tolerance: 5.9e-06}
  rcv1-sample-10k/dec/loss pretrain-pair-4: {values: [1.57161e-06, 1.52376e-06, 1.58035e-06], tolerance: 3.2e-08}
  rcv1-sample-10k/dec/loss pretrain-stack: {values: [0.499984, 0.49998, 0.49997, 0.499969, 0.499968, 0.499968], tolerance: 0.01}
  rcv1-sample-10k/diwac-literal/loss core: {values: [-0.0844554, -0.11997, -0.169808], tolerance: 0.0034}
  rcv1-sample-10k/diwac-literal/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
  rcv1-sample-10k/diwac-literal/loss warm-up: {values: [0.010771, -0.013126, -0.0305703, -0.0460146], tolerance: 0.00092}
  rcv1-sample-10k/diwac-plus/loss search: {values: [-1.12268, -1.2093, -1.29971, -1.34883, -1.32879, -1.35894, -1.34753, -1.33726], tolerance: 0.027}
  rcv1-sample-10k/diwac-plus/loss separate: {values: [-0.140706, -0.249664, -0.346784, -0.476873, -0.561428, -0.665022, -0.711509, -0.820785], tolerance: 0.016}
  rcv1-sample-10k/diwac/loss core: {values: [-0.0759935, -0.100894, -0.140245, -0.1829, -0.225129, -0.27838, -0.297916, -0.333], tolerance: 0.0067}
  rcv1-sample-10k/diwac/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
  rcv1-sample-10k/diwac/loss warm-up: {values: [0.010771, -0.013126, -0.0305703, -0.0460146], tolerance: 0.00092}
  rcv1-sample-10k/gewac/loss core: {values: [-1.23594, -1.50675, -1.68384, -2.03039, -2.56404, -2.99237, -3.57815, -3.79122], tolerance: 0.076}
  rcv1-sample-10k/gewac/loss core 2: {values: [1.67538, 1.67723, 2.01374, 2.4052, 2.95771, 3.35863, 3.95324, 4.13678], tolerance: 0.083}
  rcv1-sample-10k/gewac/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
  rcv1-sample-10k/gewac/loss warm-up: {values: [-0.143498, -0.306397, -0.525477, -0.80023], tolerance: 0.016}
  rcv1-sample-10k/idec/loss cluster: {values: [1.002, 1.00182, 1.00177, 1.00152, 1.00199, 1.0017, 1.00145, 1.00108], tolerance: 0.02}
  rcv1-sample-10k/idec/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
  rcv1-sample-10k/imsat/loss cluster: {values: [-0.41581, -0.415851, -0.415868, -0.415875, -0.415877], tolerance: 0.0083}
  rcv1-sample-10k/turtle/loss rounds: {values: [1.34887, 1.35456, 1.33012, 1.33489, 1.26811, 1.26067, 1.24938, 1.22133], tolerance: 0.027}
  rcv1-sample-10k/turtle/loss rounds 2: {values: [-12.5607, -12.4813, -12.4994, -12.5515, -12.5889, -12.5612, -12.5423, -12.6566], tolerance: 0.25}
  rcv1-sample-10k/vade/loss cluster: {values: [2030.36, 2030.45, 2030.49, 2030.41, 2030.34, 2030.29, 2030.39, 2030.27], tolerance: 41.0}
  rcv1-sample-10k/vade/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
