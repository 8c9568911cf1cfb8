# It is frozen, since only the machine that built the full profile has its inputs. `make release` runs and records it.
stages:
  release:
    desc: Put the model into the package, and the corpus and the figures into the repository.
    frozen: true
    wdir: ..
    cmd: python -m flows.release full
    deps:
      - data/full/features.parquet
      - data/full/fixes.parquet
      - data/full/mutants.parquet
      - data/full/provenance.json
      - data/full/repairs.parquet
      - data/full/runs.parquet
      - data/full/signals.parquet
      - data/full/subjects.parquet
      - flows/cluster.py
      - flows/release.py
      - flows/stage.py
      - models/full/model.npz
      - reports/full/classifiers.json
      - reports/full/detections.parquet
      - reports/full/mining.json
      - reports/full/results.parquet
      - src/whyfit/core
      - src/whyfit/diagnosis/classifier/boosted.py
      - src/whyfit/diagnosis/classifier/deepfd.py
      - src/whyfit/diagnosis/classifier/store.py
      - src/whyfit/diagnosis/classifier/trees.py
      - src/whyfit/diagnosis/features
      - src/whyfit/diagnosis/significance.py
      - src/whyfit/diagnosis/workers.py
      - src/whyfit/faults
      - src/whyfit/frameworks
      - src/whyfit/lab/cache.py
      - src/whyfit/lab/catalogue/entry.py
      - src/whyfit/lab/catalogue/linking.py
      - src/whyfit/lab/mining
      - src/whyfit/lab/mutation/jobs.py
      - src/whyfit/lab/mutation/kill.py
      - src/whyfit/lab/mutation/plan.py
      - src/whyfit/lab/tables/parquet.py
      - src/whyfit/lab/tables/schema.py
      - src/whyfit/runtime
      - src/whyfit/source
      - tasks/expectations.py
      - tasks/graph.py
      - tasks/kill_check.py
      - tasks/layout.py
      - tasks/params.py
      - tasks/release.py
      - tasks/seed.py
      - tasks/validate.py
    # The stage also writes the package's model.npz and groups.json. They are not listed, because the main stages depend
    # on the folders that hold them, and DVC would then run this stage before those.
    outs:
      - data/release:
          cache: false
          persist: true
      - models/release/card.json:
          cache: false
          persist: true
      - reports/release:
          cache: false
          persist: true
