format: 1
title: Fashion-MNIST
kind: images
category: images
tier: development
shape: [70000, 784]
image_shape: [28, 28]
n_classes: 10
class_sizes: [7000, 7000, 7000, 7000, 7000, 7000, 7000, 7000, 7000, 7000]
citation: Xiao, Rasul and Vollgraf (2017), Fashion-MNIST.
licence: MIT
notes:
  - The training images come first. Pixels are divided by 255.
reader: idx
folder: fashion-mnist
files:
  - name: train-images-idx3-ubyte.gz
    sha256: c59f468a2f672dc815687fe0f83887768d799fd8a3f3276145d20f83aa44d888
    urls:
      - http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/train-images-idx3-ubyte.gz
  - name: train-labels-idx1-ubyte.gz
    sha256: bad3541b69d912435c50bb6ba87bec294ff4f6a2e1246121d8633921760443d9
    urls:
      - http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/train-labels-idx1-ubyte.gz
  - name: t10k-images-idx3-ubyte.gz
    sha256: 5b4141f0afbad91edebe8549f8fcffe087ea10ca49f1dbef5c9a5cd8815ce37b
    urls:
      - http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/t10k-images-idx3-ubyte.gz
  - name: t10k-labels-idx1-ubyte.gz
    sha256: 0402a96d92fd2663957122ceb108a494c5af83dab82d92729df917d7dec38c34
    urls:
      - http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/t10k-labels-idx1-ubyte.gz
