# quick: minutes, on generated and bundled data. full: makes the release. paper: for a GPU or a cluster.
# Each profile writes to folders of its own under data/, models/ and reports/.
profile: quick

# auto, cpu or gpu.
device: auto
# Local processes that train; null means one a core, or one a GPU.
workers: null
# The address of a Dask scheduler, such as tcp://127.0.0.1:8786, to train on a cluster instead.
scheduler: null
# A folder with mnist.npz, cifar10.npz, imdb.npz and reuters.npz; null downloads them through keras.datasets.
data_folder: null
# When `make serve` rebuilds.
schedule: "0 3 * * *"

seed:
  seed: 0
  # How often a chain has one, two, ... five faults.
  lengths: [0.42, 0.28, 0.15, 0.1, 0.05]
  # How often each fault type is drawn: 10, plus its mined fixes (docs/pipeline.md). Few subjects have filters.
  types:
    loss: 20
    activation: 21
    learning-rate: 14
    epochs: 10
    optimizer: 23
    batch-size: 11
    weight-init: 15
    bias-init: 13
    regularization: 13
    missing-layer: 10
    redundant-layer: 10
    layer-size: 11
    filter-size: 30
    preprocessing: 12
    data: 10
  # `subjects` are patterns for scripts in data/subjects. `chains` is the number for each, unless `chains_of` has one.
  # A fault that stops all learning keeps the share `harsh` of its weight. `operators: deepfd` keeps to DeepFD's seven.
  # `rows` is passed to the subjects that subsample a large data set.
  quick:
    subjects:
      - blob_dense_softmax
      - circle_dense_batchnorm
      - circle_dense_momentum
      - circle_dense_small
      - iris_dense_small
      - linear_dense_plain
      - moons_dense_tanh
      - motifs_conv_global
      - order_recurrent_gru
      - projectile_dense_flight
      - sensors_dense_autoencoder
      - tags_dense_sigmoid
    chains: 10
  full:
    subjects: ["*"]
    chains: 14
    chains_of: {"*_torch_*": 25, "mnist_*": 8, "cifar10_*": 8, "imdb_*": 8, "reuters_*": 8}
    harsh: 0.5
  paper:
    subjects: ["blob_*", "circle_*", "mnist_*", "cifar10_*", "imdb_*", "reuters_*"]
    chains: 45
    operators: deepfd
    rows: 60000

kill_check:
  p_value: 0.05
  effect: 0.5
  # Up to `runs` seeds, `batch` at a time. `backend` is tensorflow, jax, or auto for the faster one for each subject.
  # The repair search runs on `repairs` of the killed mutants.
  quick: {runs: 10, batch: 5, backend: auto, repairs: 6}
  full: {runs: 9, batch: 3, backend: auto, repairs: 620}
  paper: {runs: 20, batch: 20, backend: auto, repairs: 2000}

train:
  seed: 0
  folds: 5
  # A type is predicted from this probability on. null takes the one with the best macro F1 on held-out subjects.
  threshold: null
  # Boosted trees for each type. The candidate with the lowest held-out log loss is kept.
  candidates:
    - {trees: 150, depth: 4, rate: 0.12}
  # As published.
  deepfd: {neighbours: 5, tree_depth: 5, trees: 32, forest_depth: 10, features_per_split: 60}

# `cases` are patterns for folders in data/benchmarks.
neutrality:
  runs: 10
  quick: {cases: [study22/D7], candidates: 12}
  full: {cases: [study22/D6, study22/D7, deepfd58/16, deepfd58/23, deepfd58/42], candidates: 1000}
  paper: {cases: ["study22/*"], candidates: 2000}

evaluate:
  # Seconds for each diagnosis, on one core.
  budget: 60
  # Runs of each faulty program and of its fix, to see whether the fault reproduces.
  runs: 10
  # whyfit diagnoses the `stability` cases from this many seeds.
  seeds: 3
  # `defects` are patterns for entries of the catalogue. The torch-* ones need PyTorch in .venv.
  # `searching` adds optuna and whyfit-no-classifier, which take as long as whyfit or longer.
  quick:
    cases: [study22/D1, study22/D6, study22/D7]
    defects: [tf-loss-broadcasts-targets, tf-float64-data-float32-weights]
  full:
    cases: ["*"]
    stability: ["study22/D[1367]", "study22/R[23]", "deepfd58/[12]3", "deepfd58/20", "deepfd58/49"]
    defects: ["*"]
    searching: true
  paper:
    cases: ["*"]
    stability: ["*"]
    defects: ["*"]
    searching: true

# `source` is a URL or a path. Repositories that are `set_aside` are for measuring: write no check from their fixes.
mine:
  quick:
    - source: .
      commit: "c48829c678ee03885ecd1adfaf6a507042c998dd"
  full: &public
    - source: https://github.com/bojone/bert4keras
      commit: "c1ae0dc5eff66d329ab3c5c7ee369124ddbb6f87"
    - source: https://github.com/cornellius-gp/gpytorch
      commit: "7c4ec80f0f05cf530348a8a8972d67a11dd26ed2"
    - source: https://github.com/danielegrattarola/spektral
      commit: "a5fa5e38fca4eaca1e47ccfe1b00e0a61f64648b"
    - source: https://github.com/deepfakes/faceswap
      commit: "acdcfa8796c26d47e3610efeae102c9d87b2ad89"
    - source: https://github.com/DLR-RM/stable-baselines3
      commit: "e05d2dbe6eda0acd0ef2e316e3e4065677add3eb"
    - source: https://github.com/facebookresearch/fairseq
      commit: "3d262bb25690e4eb2e7d3c1309b1e9c406ca4b99"
    - source: https://github.com/GPflow/GPflow
      commit: "81fe1fb86a77d3d49d30ab4f8e739e25bbd71f56"
    - source: https://github.com/huggingface/pytorch-image-models
      commit: "aa4b5850c1543fa488abf260f18390eda46cf85d"
    - source: https://github.com/karpathy/nanoGPT
      commit: "3adf61e154c3fe3fca428ad6bc3818b27a3b8291"
    - source: https://github.com/keras-rl/keras-rl
      commit: "216c3145f3dc4d17877be26ca2185ce7db462bad"
    - source: https://github.com/keras-team/keras-contrib
      commit: "3fc5ef709e061416f4bc8a92ca3750c824b5d2b0"
    - source: https://github.com/keras-team/keras-cv
      commit: "94b0a551d03ee9de3d81663e2c1a680cb113f7f1"
    - source: https://github.com/KevinMusgrave/pytorch-metric-learning
      commit: "216a792c22b0154d3d3bf008a7317edc7d677e71"
    - source: https://github.com/lucidrains/x-transformers
      commit: "9252ed7838021ee61e6c5be0930b3a9a88efdf06"
    - source: https://github.com/openai/baselines
      commit: "ea25b9e8b234e6ee1bca43083f8f3cf974143998"
    - source: https://github.com/pyg-team/pytorch_geometric
      commit: "5c6461b2305ad068a6d61165b3c55852a11aaa41"
    - source: https://github.com/pytorch/examples
      commit: "77f55b912142e11fcfdf5b530231fb9c52f181e8"
    - source: https://github.com/tensorflow/addons
      commit: "d208d752e98c310280938efa939117bf635a60a8"
    - source: https://github.com/tensorflow/tensor2tensor
      commit: "bafdc1b67730430d38d6ab802cbd51f9d053ba2e"
    - source: https://github.com/tensorlayer/TensorLayer
      commit: "0681633252667b317a23b803c11a8a060a44bf31"
    - source: https://github.com/tensorpack/tensorpack
      commit: "1547a54e8546494614ca31c984a1bfd1d0e24b77"
    - source: https://github.com/ultralytics/yolov3
      commit: "97b87b1347d6d927d27227d2225140da38e4d308"
    - source: https://github.com/ultralytics/yolov5
      commit: "5081342f04fb287fc2e5f2b5a4e06752b7937b1c"
    - source: https://github.com/yunjey/pytorch-tutorial
      commit: "0500d3df5a2a8080ccfccbc00aca0eacc21818db"
    - source: https://github.com/allenai/allennlp
      commit: "80fb6061e568cb9d6ab5d45b661e86eb61b92c82"
      set_aside: true
    - source: https://github.com/fizyr/keras-retinanet
      commit: "7ac91dfbbacce77d6d9633fc09e16cd0ee71fd5e"
      set_aside: true
    - source: https://github.com/flairNLP/flair
      commit: "d4ea3777998ba67bfbe6b6b8359e024dcf673c3e"
      set_aside: true
    - source: https://github.com/keras-team/autokeras
      commit: "6deb82792885fed128b7b95eb8aa859c027273a8"
      set_aside: true
    - source: https://github.com/kornia/kornia
      commit: "b4f5a78a13891c7ac4c1cd9695941380273e981d"
      set_aside: true
    - source: https://github.com/OpenNMT/OpenNMT-py
      commit: "97111d97551c24857076a4102eabdb468b35cff4"
      set_aside: true
    - source: https://github.com/OpenNMT/OpenNMT-tf
      commit: "6f3b952ebb973dec31250a806bf0f56ff730d0b5"
      set_aside: true
    - source: https://github.com/SeanNaren/deepspeech.pytorch
      commit: "b88a631ef6b96553e16bbaa5bd6a621435bed278"
      set_aside: true
    - source: https://github.com/shenweichen/DeepCTR
      commit: "1b5fe40e158d1ee6af8b1d9df217a5ed5aea9136"
      set_aside: true
    - source: https://github.com/tensorforce/tensorforce
      commit: "d384bdc8647c53557698d051c8e5f2ce94086e16"
      set_aside: true
    - source: https://github.com/tflearn/tflearn
      commit: "db5176773299b67a2a75c5889fb2aba7fd0fea8a"
      set_aside: true
  paper: *public
