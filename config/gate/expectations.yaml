# Written by `wacbench check --update`. Accuracy and gain are in points.
format: 1
revisions:
  ae-gmm: 1
  clustergan: 1
  dec: 1
  depict: 1
  diwac: 1
  diwac-literal: 1
  diwac-plus: 1
  gar: 1
  gewac: 1
  gmm: 1
  idec: 1
  imsat: 1
  kmeans: 1
  n2d: 1
  vade: 1
signals:
  digits/ae-gmm/accuracy: {values: [77.84], tolerance: 10.5}
  digits/ae-gmm/failed runs: {values: [0.0], tolerance: 0.0}
  digits/ae-gmm/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.0047}
  digits/clustergan/accuracy: {values: [30.77], tolerance: 11.1}
  digits/clustergan/failed runs: {values: [0.0], tolerance: 0.0}
  digits/clustergan/loss rounds: {values: [9.97968, 9.97696, 9.97038, 9.96628], tolerance: 0.2}
  digits/clustergan/loss rounds 2: {values: [23.1243, 23.129, 23.1305, 23.1232], tolerance: 0.46}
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
  digits/diwac-literal/accuracy: {values: [10.18], tolerance: 1.5}
  digits/diwac-literal/failed runs: {values: [0.0], tolerance: 0.0}
  digits/diwac-literal/gain: {values: [-67.65], tolerance: 10.5}
  digits/diwac-literal/loss core: {values: [-0.0227442, -0.0378396, -0.0446411], tolerance: 0.00089}
  digits/diwac-literal/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.0047}
  digits/diwac-literal/loss warm-up: {values: [-0.00525729, -0.0100375, -0.0182143, -0.0185245], tolerance: 0.00037}
  digits/diwac-plus/accuracy: {values: [91.76], tolerance: 1.5}
  digits/diwac-plus/failed runs: {values: [0.0], tolerance: 0.0}
  digits/diwac-plus/gain: {values: [0.31], tolerance: 1.5}
  digits/diwac-plus/loss search: {values: [-1.81424, -2.03859, -2.18963, -2.25997, -2.24913, -2.25876, -2.35831, -2.30924], tolerance: 0.047}
  digits/diwac-plus/loss separate: {values: [-0.29286, -0.39331, -0.476801, -0.587043, -0.688393, -0.781947, -0.902209, -1.00619], tolerance: 0.02}
  digits/diwac/accuracy: {values: [76.52], tolerance: 8.87}
  digits/diwac/failed runs: {values: [0.0], tolerance: 0.0}
  digits/diwac/gain: {values: [-1.31], tolerance: 4.41}
  digits/diwac/loss core: {values: [-0.0247032, -0.0364709, -0.0356837, -0.0394234, -0.051132, -0.0642286, -0.0674184, -0.0760282], tolerance: 0.0015}
  digits/diwac/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.0047}
  digits/diwac/loss warm-up: {values: [-0.00525729, -0.0100375, -0.0182143, -0.0185245], tolerance: 0.00037}
  digits/gar/accuracy: {values: [55.02], tolerance: 15.83}
  digits/gar/failed runs: {values: [0.0], tolerance: 0.0}
  digits/gar/loss views: {values: [2.68182, 2.66438, 2.68253, 2.64495, 2.63095, 2.63968, 2.6306, 2.65008], tolerance: 0.054}
  digits/gewac/accuracy: {values: [77.66], tolerance: 10.81}
  digits/gewac/failed runs: {values: [0.0], tolerance: 0.0}
  digits/gewac/gain: {values: [-0.18], tolerance: 1.5}
  digits/gewac/loss core: {values: [-0.143907, -0.210035, -0.283895, -0.357496, -0.431512, -0.484983, -0.553741, -0.639587], tolerance: 0.013}
  digits/gewac/loss core 2: {values: [0.192584, 0.264333, 0.343817, 0.419667, 0.489203, 0.54112, 0.625093, 0.7264], tolerance: 0.015}
  digits/gewac/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.0047}
  digits/gewac/loss warm-up: {values: [-0.0179856, -0.0483962, -0.0733152, -0.101305], tolerance: 0.002}
  digits/gmm/accuracy: {values: [65.02], tolerance: 5.79}
  digits/gmm/failed runs: {values: [0.0], tolerance: 0.0}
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
  digits/n2d/accuracy: {values: [81.44], tolerance: 5.99}
  digits/n2d/failed runs: {values: [0.0], tolerance: 0.0}
  digits/vade/accuracy: {values: [74.36], tolerance: 6.47}
  digits/vade/failed runs: {values: [0.0], tolerance: 0.0}
  digits/vade/gain: {values: [2.07], tolerance: 4.13}
  digits/vade/loss cluster: {values: [66.2016, 66.3034, 65.4035, 65.3482, 65.3375, 64.7395, 64.3778, 64.1974], tolerance: 1.3}
  digits/vade/loss pretrain: {values: [0.693879, 0.691581, 0.689167, 0.685116, 0.679159, 0.670294, 0.657389, 0.640348], tolerance: 0.014}
  hhar/ae-gmm/accuracy: {values: [57.14], tolerance: 6.48}
  hhar/ae-gmm/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/ae-gmm/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  hhar/clustergan/loss rounds: {values: [8.84963, 8.77929, 8.72934, 8.69605], tolerance: 0.18}
  hhar/clustergan/loss rounds 2: {values: [18.0145, 18.0216, 18.0213, 18.0151], tolerance: 0.36}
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
  hhar/diwac-literal/accuracy: {values: [22.41], tolerance: 12.2}
  hhar/diwac-literal/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/diwac-literal/gain: {values: [-34.73], tolerance: 14.0}
  hhar/diwac-literal/loss core: {values: [-0.159472, -0.236506, -0.330875], tolerance: 0.0066}
  hhar/diwac-literal/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  hhar/diwac-literal/loss warm-up: {values: [-0.000457026, -0.0353453, -0.073455, -0.116725], tolerance: 0.0023}
  hhar/diwac-plus/accuracy: {values: [85.43], tolerance: 16.93}
  hhar/diwac-plus/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/diwac-plus/gain: {values: [0.11], tolerance: 1.5}
  hhar/diwac-plus/loss search: {values: [-1.62024, -1.79462, -1.84909, -1.87861, -1.92981, -1.92683, -1.92708, -1.95805], tolerance: 0.039}
  hhar/diwac-plus/loss separate: {values: [-0.249014, -0.359459, -0.490109, -0.587399, -0.716708, -0.814895, -0.913119, -0.991639], tolerance: 0.02}
  hhar/diwac/accuracy: {values: [53.57], tolerance: 14.22}
  hhar/diwac/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/diwac/gain: {values: [-3.58], tolerance: 15.22}
  hhar/diwac/loss core: {values: [-0.148345, -0.238268, -0.348962, -0.453737, -0.565626, -0.669303, -0.798198, -0.890157], tolerance: 0.018}
  hhar/diwac/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  hhar/diwac/loss warm-up: {values: [-0.000457026, -0.0353453, -0.073455, -0.116725], tolerance: 0.0023}
  hhar/gewac/accuracy: {values: [55.13], tolerance: 11.95}
  hhar/gewac/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/gewac/gain: {values: [-2.02], tolerance: 9.68}
  hhar/gewac/loss core: {values: [-1.1224, -1.70308, -2.15027, -2.6959, -3.15429, -3.69388, -4.16262, -4.72085], tolerance: 0.094}
  hhar/gewac/loss core 2: {values: [1.59444, 2.13427, 2.58666, 3.14097, 3.56401, 4.07056, 4.55061, 5.18898], tolerance: 0.1}
  hhar/gewac/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  hhar/gewac/loss warm-up: {values: [-0.0936725, -0.289416, -0.493457, -0.72019], tolerance: 0.014}
  hhar/gmm/accuracy: {values: [43.61], tolerance: 2.22}
  hhar/gmm/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/idec/loss cluster: {values: [0.548346, 0.544272, 0.553401, 0.543404, 0.544335, 0.540396, 0.549138, 0.538977], tolerance: 0.011}
  hhar/idec/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  hhar/imsat/loss cluster: {values: [-0.537486, -0.537505, -0.537513, -0.537518, -0.53752], tolerance: 0.011}
  hhar/kmeans/accuracy: {values: [60.02], tolerance: 1.5}
  hhar/kmeans/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/vade/accuracy: {values: [53.33], tolerance: 13.99}
  hhar/vade/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/vade/gain: {values: [1.47], tolerance: 2.73}
  hhar/vade/loss cluster: {values: [1542.39, 1524.0, 1577.3, 1516.34, 1555.98, 1522.01, 1545.89, 1561.74], tolerance: 32.0}
  hhar/vade/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.011}
  metrics/acc: {values: [0.52173913], tolerance: 1.0e-08}
  metrics/ari: {values: [0.200631912], tolerance: 1.0e-08}
  metrics/nce: {values: [0.353487887], tolerance: 1.0e-08}
  metrics/nmi: {values: [0.18224662], tolerance: 1.0e-08}
  metrics/nmi_arithmetic: {values: [0.308305589], tolerance: 1.0e-08}
  mnist/ae-gmm/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.0023}
  mnist/clustergan/loss rounds: {values: [9.89721, 9.88576, 9.86926, 9.85541], tolerance: 0.2}
  mnist/clustergan/loss rounds 2: {values: [23.1265, 23.1262, 23.1352, 23.1304], tolerance: 0.46}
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
  mnist/diwac-literal/loss core: {values: [-0.0362393, -0.0519366, -0.0587714], tolerance: 0.0012}
  mnist/diwac-literal/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.0023}
  mnist/diwac-literal/loss warm-up: {values: [0.00317148, -0.00710543, -0.0148467, -0.0250194], tolerance: 0.0005}
  mnist/diwac-plus/loss search: {values: [-1.53082, -1.54675, -1.68806, -1.78673, -1.79356, -1.88918, -1.84365, -1.83503], tolerance: 0.038}
  mnist/diwac-plus/loss separate: {values: [-0.328223, -0.413407, -0.510145, -0.609911, -0.697825, -0.758395, -0.877591, -0.961855], tolerance: 0.019}
  mnist/diwac/loss core: {values: [-0.0362916, -0.0421689, -0.062716, -0.0784864, -0.113257, -0.141602, -0.143657, -0.175246], tolerance: 0.0035}
  mnist/diwac/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.0023}
  mnist/diwac/loss warm-up: {values: [0.00317148, -0.00710543, -0.0148467, -0.0250194], tolerance: 0.0005}
  mnist/gar/loss views: {values: [2.63041, 2.61506, 2.60551, 2.5769, 2.56956, 2.56446, 2.58346, 2.5444], tolerance: 0.053}
  mnist/gewac/loss core: {values: [-0.331334, -0.538532, -0.758806, -0.950651, -1.17034, -1.4258, -1.6576, -1.87461], tolerance: 0.037}
  mnist/gewac/loss core 2: {values: [0.521059, 0.706288, 0.962083, 1.14607, 1.36302, 1.63377, 1.86358, 2.09233], tolerance: 0.042}
  mnist/gewac/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.0023}
  mnist/gewac/loss warm-up: {values: [-0.00370405, -0.0598173, -0.119174, -0.188564], tolerance: 0.0038}
  mnist/idec/loss cluster: {values: [0.110761, 0.113885, 0.111633, 0.116864, 0.110304, 0.113401, 0.11113, 0.116296], tolerance: 0.0023}
  mnist/idec/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.0023}
  mnist/imsat/loss cluster: {values: [-0.69072, -0.690743, -0.690752, -0.690758, -0.690761], tolerance: 0.014}
  mnist/vade/loss cluster: {values: [565.838, 564.901, 564.121, 563.788, 563.094, 562.525, 562.511, 561.877], tolerance: 11.0}
  mnist/vade/loss pretrain: {values: [0.693282, 0.691867, 0.689124, 0.684259, 0.675206, 0.660563, 0.63801, 0.606526], tolerance: 0.014}
  rcv1-sample-10k/ae-gmm/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
  rcv1-sample-10k/clustergan/loss rounds: {values: [7.86971, 7.72535, 7.53347, 7.35714], tolerance: 0.16}
  rcv1-sample-10k/clustergan/loss rounds 2: {values: [13.9599, 13.9675, 13.966, 13.9595], tolerance: 0.28}
  rcv1-sample-10k/dec/loss cluster: {values: [0.0166308, 0.0167565, 0.0172863, 0.0162822, 0.0169693, 0.0170074, 0.0173698, 0.0162724], tolerance: 0.00035}
  rcv1-sample-10k/dec/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
  rcv1-sample-10k/dec/loss pretrain-pair-1: {values: [0.500714, 0.500782, 0.500685], tolerance: 0.01}
  rcv1-sample-10k/dec/loss pretrain-pair-2: {values: [0.0494474, 0.0501222, 0.049893], tolerance: 0.001}
  rcv1-sample-10k/dec/loss pretrain-pair-3: {values: [0.000285322, 0.000292802, 0.000294627], tolerance: 5.9e-06}
  rcv1-sample-10k/dec/loss pretrain-pair-4: {values: [1.57161e-06, 1.52376e-06, 1.58035e-06], tolerance: 3.2e-08}
  rcv1-sample-10k/dec/loss pretrain-stack: {values: [0.499984, 0.49998, 0.49997, 0.499969, 0.499968, 0.499968], tolerance: 0.01}
  rcv1-sample-10k/diwac-literal/loss core: {values: [-0.0899124, -0.134712, -0.158431], tolerance: 0.0032}
  rcv1-sample-10k/diwac-literal/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
  rcv1-sample-10k/diwac-literal/loss warm-up: {values: [0.000529218, -0.0145602, -0.0247341, -0.0575399], tolerance: 0.0012}
  rcv1-sample-10k/diwac-plus/loss search: {values: [-1.18527, -1.2424, -1.30885, -1.38386, -1.35784, -1.38458, -1.36298, -1.38439], tolerance: 0.028}
  rcv1-sample-10k/diwac-plus/loss separate: {values: [-0.198074, -0.30197, -0.409769, -0.521883, -0.601275, -0.723292, -0.778767, -0.896006], tolerance: 0.018}
  rcv1-sample-10k/diwac/loss core: {values: [-0.0764653, -0.114993, -0.147462, -0.213118, -0.233719, -0.282794, -0.309933, -0.342477], tolerance: 0.0068}
  rcv1-sample-10k/diwac/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
  rcv1-sample-10k/diwac/loss warm-up: {values: [0.000529218, -0.0145602, -0.0247341, -0.0575399], tolerance: 0.0012}
  rcv1-sample-10k/gewac/loss core: {values: [-1.23547, -1.50649, -1.68398, -2.03086, -2.56441, -2.99342, -3.57972, -3.79236], tolerance: 0.076}
  rcv1-sample-10k/gewac/loss core 2: {values: [1.67434, 1.67786, 2.01406, 2.40578, 2.95863, 3.35991, 3.95473, 4.13814], tolerance: 0.083}
  rcv1-sample-10k/gewac/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
  rcv1-sample-10k/gewac/loss warm-up: {values: [-0.143482, -0.306346, -0.525566, -0.80006], tolerance: 0.016}
  rcv1-sample-10k/idec/loss cluster: {values: [1.002, 1.00182, 1.00177, 1.00152, 1.00199, 1.0017, 1.00145, 1.00108], tolerance: 0.02}
  rcv1-sample-10k/idec/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
  rcv1-sample-10k/imsat/loss cluster: {values: [-0.41581, -0.415851, -0.415868, -0.415875, -0.415877], tolerance: 0.0083}
  rcv1-sample-10k/vade/loss cluster: {values: [2030.36, 2029.8, 2029.34, 2028.64, 2028.25, 2027.87, 2027.43, 2026.87], tolerance: 41.0}
  rcv1-sample-10k/vade/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.02}
