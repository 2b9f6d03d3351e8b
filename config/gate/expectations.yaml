# Written by `wacbench check --update`. Accuracy and gain are in points.
format: 1
revisions:
  ae-gmm: 1
  dec: 1
  diwac: 1
  diwac-literal: 1
  gewac: 1
  gmm: 1
  kmeans: 1
  vade: 1
signals:
  digits/ae-gmm/accuracy: {values: [77.84], tolerance: 10.56}
  digits/ae-gmm/failed runs: {values: [0.0], tolerance: 0.0}
  digits/ae-gmm/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.00047}
  digits/dec/accuracy: {values: [73.59], tolerance: 8.94}
  digits/dec/failed runs: {values: [0.0], tolerance: 0.0}
  digits/dec/gain: {values: [0.6], tolerance: 1.63}
  digits/dec/loss cluster: {values: [0.00874723, 0.00856814, 0.00826991, 0.00810755, 0.009006, 0.00874057, 0.0083758, 0.00825557], tolerance: 1.8e-05}
  digits/dec/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.00047}
  digits/dec/loss pretrain-pair-1: {values: [0.117106, 0.11584, 0.11542], tolerance: 0.00023}
  digits/dec/loss pretrain-pair-2: {values: [0.00036909, 0.000362494, 0.000377368], tolerance: 7.5e-07}
  digits/dec/loss pretrain-pair-3: {values: [2.7958e-06, 2.759e-06, 2.68201e-06], tolerance: 5.6e-09}
  digits/dec/loss pretrain-pair-4: {values: [1.76853e-08, 1.77403e-08, 1.76883e-08], tolerance: 3.5e-11}
  digits/dec/loss pretrain-stack: {values: [0.116218, 0.112563, 0.114052, 0.115313, 0.112418, 0.114504], tolerance: 0.00023}
  digits/diwac-literal/accuracy: {values: [10.18], tolerance: 1.5}
  digits/diwac-literal/failed runs: {values: [0.0], tolerance: 0.0}
  digits/diwac-literal/gain: {values: [-67.65], tolerance: 10.56}
  digits/diwac-literal/loss core: {values: [-0.0270233, -0.0386078, -0.0669229, -0.0667764, -0.0717128, -0.0875923, -0.120388, -0.137959], tolerance: 0.00028}
  digits/diwac-literal/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.00047}
  digits/diwac-literal/loss warm-up: {values: [-0.0094735, -0.014155, -0.0192642, -0.022546], tolerance: 4.5e-05}
  digits/diwac/accuracy: {values: [76.52], tolerance: 9.24}
  digits/diwac/failed runs: {values: [0.0], tolerance: 0.0}
  digits/diwac/gain: {values: [-1.31], tolerance: 4.36}
  digits/diwac/loss core: {values: [-0.0308474, -0.0396771, -0.0380317, -0.0448384, -0.0552961, -0.0666259, -0.0759238, -0.0791691], tolerance: 0.00016}
  digits/diwac/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.00047}
  digits/diwac/loss warm-up: {values: [-0.0094735, -0.014155, -0.0192642, -0.022546], tolerance: 4.5e-05}
  digits/gewac/accuracy: {values: [77.66], tolerance: 10.87}
  digits/gewac/failed runs: {values: [0.0], tolerance: 0.0}
  digits/gewac/gain: {values: [-0.18], tolerance: 1.5}
  digits/gewac/loss core: {values: [-0.118477, -0.164523, -0.205941, -0.248957, -0.297422, -0.333423, -0.35977, -0.396206], tolerance: 0.00079}
  digits/gewac/loss core 2: {values: [0.156681, 0.203844, 0.247231, 0.29373, 0.343204, 0.369082, 0.40143, 0.449505], tolerance: 0.0009}
  digits/gewac/loss pretrain: {values: [0.233882, 0.227082, 0.219971, 0.208067, 0.190744, 0.174914, 0.152839, 0.1394], tolerance: 0.00047}
  digits/gewac/loss warm-up: {values: [-0.00422646, -0.0345555, -0.0564839, -0.0825517], tolerance: 0.00017}
  digits/gmm/accuracy: {values: [65.02], tolerance: 7.76}
  digits/gmm/failed runs: {values: [0.0], tolerance: 0.0}
  digits/kmeans/accuracy: {values: [77.73], tolerance: 6.91}
  digits/kmeans/failed runs: {values: [0.0], tolerance: 0.0}
  digits/vade/accuracy: {values: [74.36], tolerance: 6.85}
  digits/vade/failed runs: {values: [0.0], tolerance: 0.0}
  digits/vade/gain: {values: [2.07], tolerance: 1.93}
  digits/vade/loss cluster: {values: [59.6185, 59.7209, 58.4765, 57.878, 58.1018, 57.5343, 57.1054, 56.9807], tolerance: 0.12}
  digits/vade/loss pretrain: {values: [0.693879, 0.691581, 0.689167, 0.685116, 0.679159, 0.670294, 0.657389, 0.640348], tolerance: 0.0014}
  hhar/ae-gmm/accuracy: {values: [57.14], tolerance: 6.4}
  hhar/ae-gmm/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/ae-gmm/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.0011}
  hhar/dec/accuracy: {values: [52.94], tolerance: 1.86}
  hhar/dec/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/dec/gain: {values: [0.95], tolerance: 1.5}
  hhar/dec/loss cluster: {values: [0.108248, 0.109665, 0.106793, 0.110649, 0.108029, 0.110533, 0.110266, 0.112888], tolerance: 0.00023}
  hhar/dec/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.0011}
  hhar/dec/loss pretrain-pair-1: {values: [0.271262, 0.274615, 0.279035], tolerance: 0.00056}
  hhar/dec/loss pretrain-pair-2: {values: [0.00697303, 0.00678551, 0.00704524], tolerance: 1.4e-05}
  hhar/dec/loss pretrain-pair-3: {values: [3.57943e-05, 3.69283e-05, 3.53751e-05], tolerance: 7.4e-08}
  hhar/dec/loss pretrain-pair-4: {values: [2.75639e-07, 2.7748e-07, 2.69676e-07], tolerance: 5.5e-10}
  hhar/dec/loss pretrain-stack: {values: [0.273258, 0.274869, 0.269537, 0.275475, 0.274339, 0.271962], tolerance: 0.00055}
  hhar/diwac-literal/accuracy: {values: [22.41], tolerance: 18.69}
  hhar/diwac-literal/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/diwac-literal/gain: {values: [-34.73], tolerance: 15.62}
  hhar/diwac-literal/loss core: {values: [-0.172148, -0.259578, -0.28673, -0.403547, -0.503225, -0.560229, -0.616846, -0.669645], tolerance: 0.0013}
  hhar/diwac-literal/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.0011}
  hhar/diwac-literal/loss warm-up: {values: [-0.0251536, -0.0628132, -0.0916219, -0.137616], tolerance: 0.00028}
  hhar/diwac/accuracy: {values: [53.57], tolerance: 2.11}
  hhar/diwac/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/diwac/gain: {values: [-3.58], tolerance: 7.42}
  hhar/diwac/loss core: {values: [-0.168797, -0.248382, -0.315939, -0.377936, -0.45174, -0.524225, -0.636437, -0.729442], tolerance: 0.0015}
  hhar/diwac/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.0011}
  hhar/diwac/loss warm-up: {values: [-0.0251536, -0.0628132, -0.0916219, -0.137616], tolerance: 0.00028}
  hhar/gewac/accuracy: {values: [55.13], tolerance: 12.36}
  hhar/gewac/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/gewac/gain: {values: [-2.02], tolerance: 7.39}
  hhar/gewac/loss core: {values: [-0.895945, -1.41668, -1.88363, -2.43897, -2.90466, -3.32235, -3.76488, -4.08131], tolerance: 0.0082}
  hhar/gewac/loss core 2: {values: [1.32125, 1.85855, 2.35829, 2.95862, 3.31064, 3.74284, 4.15391, 4.33123], tolerance: 0.0087}
  hhar/gewac/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.0011}
  hhar/gewac/loss warm-up: {values: [-0.0504366, -0.187516, -0.34841, -0.539236], tolerance: 0.0011}
  hhar/gmm/accuracy: {values: [43.61], tolerance: 2.01}
  hhar/gmm/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/kmeans/accuracy: {values: [60.02], tolerance: 1.5}
  hhar/kmeans/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/vade/accuracy: {values: [53.33], tolerance: 6.2}
  hhar/vade/failed runs: {values: [0.0], tolerance: 0.0}
  hhar/vade/gain: {values: [1.47], tolerance: 2.17}
  hhar/vade/loss cluster: {values: [796.022, 777.381, 752.343, 713.639, 705.032, 668.546, 651.681, 635.205], tolerance: 1.6}
  hhar/vade/loss pretrain: {values: [0.544711, 0.549828, 0.515743, 0.481632, 0.432907, 0.407656, 0.36383, 0.321254], tolerance: 0.0011}
  metrics/acc: {values: [0.52173913], tolerance: 1.0e-08}
  metrics/ari: {values: [0.200631912], tolerance: 1.0e-08}
  metrics/nce: {values: [0.353487887], tolerance: 1.0e-08}
  metrics/nmi: {values: [0.18224662], tolerance: 1.0e-08}
  metrics/nmi_arithmetic: {values: [0.308305589], tolerance: 1.0e-08}
  mnist/ae-gmm/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.00023}
  mnist/dec/loss cluster: {values: [0.0838607, 0.0738651, 0.0732859, 0.0805595, 0.0900313, 0.0786311, 0.0779449, 0.0849896], tolerance: 0.00018}
  mnist/dec/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.00023}
  mnist/dec/loss pretrain-pair-1: {values: [0.0579368, 0.0566282, 0.0564303], tolerance: 0.00012}
  mnist/dec/loss pretrain-pair-2: {values: [0.00232948, 0.00242079, 0.00240575], tolerance: 4.8e-06}
  mnist/dec/loss pretrain-pair-3: {values: [1.6761e-05, 1.61921e-05, 1.67606e-05], tolerance: 3.4e-08}
  mnist/dec/loss pretrain-pair-4: {values: [9.66366e-08, 9.84756e-08, 1.00942e-07], tolerance: 2.0e-10}
  mnist/dec/loss pretrain-stack: {values: [0.0576076, 0.0563859, 0.0554534, 0.0570869, 0.0585537, 0.0576731], tolerance: 0.00012}
  mnist/diwac-literal/loss core: {values: [-0.0359315, -0.0609638, -0.0978753, -0.106067, -0.16546, -0.249475, -0.332809, -0.377561], tolerance: 0.00076}
  mnist/diwac-literal/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.00023}
  mnist/diwac-literal/loss warm-up: {values: [0.00794201, -0.00477241, -0.0184244, -0.0254926], tolerance: 5.1e-05}
  mnist/diwac/loss core: {values: [-0.0362221, -0.0567727, -0.0800578, -0.0918411, -0.136418, -0.158244, -0.194922, -0.217617], tolerance: 0.00044}
  mnist/diwac/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.00023}
  mnist/diwac/loss warm-up: {values: [0.00794201, -0.00477241, -0.0184244, -0.0254926], tolerance: 5.1e-05}
  mnist/gewac/loss core: {values: [-0.261397, -0.382656, -0.481549, -0.617394, -0.798105, -0.968371, -1.10532, -1.2914], tolerance: 0.0026}
  mnist/gewac/loss core 2: {values: [0.390302, 0.475244, 0.616988, 0.777679, 0.945722, 1.12351, 1.27236, 1.46746], tolerance: 0.0029}
  mnist/gewac/loss pretrain: {values: [0.113278, 0.113397, 0.112808, 0.101984, 0.102896, 0.0991095, 0.0959476, 0.0844728], tolerance: 0.00023}
  mnist/gewac/loss warm-up: {values: [-0.0129278, -0.0629984, -0.10944, -0.159819], tolerance: 0.00032}
  mnist/vade/loss cluster: {values: [452.645, 442.799, 434.393, 427.388, 419.623, 414.448, 404.067, 394.325], tolerance: 0.91}
  mnist/vade/loss pretrain: {values: [0.693282, 0.691867, 0.689124, 0.684259, 0.675206, 0.660563, 0.63801, 0.606526], tolerance: 0.0014}
  rcv1-sample-10k/ae-gmm/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.002}
  rcv1-sample-10k/dec/loss cluster: {values: [0.0892998, 0.0894182, 0.0841631, 0.0910454, 0.0936307, 0.0922509, 0.0845775, 0.0888323], tolerance: 0.00019}
  rcv1-sample-10k/dec/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.002}
  rcv1-sample-10k/dec/loss pretrain-pair-1: {values: [0.500714, 0.500782, 0.500685], tolerance: 0.001}
  rcv1-sample-10k/dec/loss pretrain-pair-2: {values: [0.0494474, 0.0501222, 0.049893], tolerance: 0.0001}
  rcv1-sample-10k/dec/loss pretrain-pair-3: {values: [0.000285322, 0.000292802, 0.000294627], tolerance: 5.9e-07}
  rcv1-sample-10k/dec/loss pretrain-pair-4: {values: [1.57161e-06, 1.52376e-06, 1.58035e-06], tolerance: 3.2e-09}
  rcv1-sample-10k/dec/loss pretrain-stack: {values: [0.499984, 0.49998, 0.49997, 0.499969, 0.499968, 0.499968], tolerance: 0.001}
  rcv1-sample-10k/diwac-literal/loss core: {values: [-0.166647, -0.182947, -0.281715, -0.361955, -0.396662, -0.461919, -0.475449, -0.540291], tolerance: 0.0011}
  rcv1-sample-10k/diwac-literal/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.002}
  rcv1-sample-10k/diwac-literal/loss warm-up: {values: [-0.0127374, -0.0330308, -0.0757666, -0.120131], tolerance: 0.00024}
  rcv1-sample-10k/diwac/loss core: {values: [-0.144054, -0.209693, -0.254936, -0.330114, -0.355183, -0.441243, -0.486488, -0.603548], tolerance: 0.0012}
  rcv1-sample-10k/diwac/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.002}
  rcv1-sample-10k/diwac/loss warm-up: {values: [-0.0127374, -0.0330308, -0.0757666, -0.120131], tolerance: 0.00024}
  rcv1-sample-10k/gewac/loss core: {values: [-0.86677, -1.12996, -1.52167, -1.73989, -1.88653, -2.05506, -2.22792, -2.35018], tolerance: 0.0047}
  rcv1-sample-10k/gewac/loss core 2: {values: [1.2646, 1.49244, 1.96747, 1.92395, 2.15443, 2.22194, 2.47921, 2.62251], tolerance: 0.0052}
  rcv1-sample-10k/gewac/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.002}
  rcv1-sample-10k/gewac/loss warm-up: {values: [-0.0734588, -0.219772, -0.376606, -0.522627], tolerance: 0.001}
  rcv1-sample-10k/vade/loss cluster: {values: [1966.31, 1964.58, 1960.16, 1947.13, 1951.84, 1948.73, 1951.69, 1949.38], tolerance: 3.9}
  rcv1-sample-10k/vade/loss pretrain: {values: [1.00039, 0.999198, 0.997934, 0.995059, 0.990026, 0.983847, 0.980467, 0.975855], tolerance: 0.002}
