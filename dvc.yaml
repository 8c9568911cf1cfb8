# Each stage is a Prefect flow. Stages depend on Parquet files; the DuckDB files are derived from those.
stages:
  seed:
    desc: Plan chains of faults on the subjects.
    cmd: python -m flows.seed ${profile}
    deps:
      - data/subjects
      - flows/cluster.py
      - flows/seed.py
      - flows/stage.py
      - src/whyfit/core
      - src/whyfit/diagnosis/features/structure.py
      - src/whyfit/diagnosis/significance.py
      - src/whyfit/diagnosis/workers.py
      - src/whyfit/faults
      - src/whyfit/frameworks
      - src/whyfit/lab/mutation
      - src/whyfit/lab/tables/parquet.py
      - src/whyfit/runtime
      - src/whyfit/source
      - tasks/graph.py
      - tasks/layout.py
      - tasks/params.py
      - tasks/seed.py
    params:
      - data_folder
      - seed.seed
      - seed.lengths
      - seed.types
      - seed.${profile}
    outs:
      - data/${profile}/plans.parquet

  kill_check:
    desc: Train each mutant and compare it with its parent. Finished chains are kept in .cache.
    cmd: python -m flows.kill_check ${profile}
    deps:
      - data/${profile}/plans.parquet
      - flows/cluster.py
      - flows/kill_check.py
      - flows/stage.py
      - src/whyfit/core
      - src/whyfit/diagnosis/features/structure.py
      - src/whyfit/diagnosis/significance.py
      - src/whyfit/diagnosis/workers.py
      - src/whyfit/faults
      - src/whyfit/frameworks
      - src/whyfit/lab/cache.py
      - src/whyfit/lab/mutation
      - src/whyfit/lab/tables/parquet.py
      - src/whyfit/runtime
      - src/whyfit/source
      - tasks/graph.py
      - tasks/kill_check.py
      - tasks/layout.py
      - tasks/params.py
      - tasks/seed.py
    params:
      - device
      - kill_check.p_value
      - kill_check.effect
      - kill_check.${profile}
    outs:
      - data/${profile}/mutants.parquet
      - data/${profile}/provenance.json
      - data/${profile}/runs.parquet
      - data/${profile}/signals.parquet
      - data/${profile}/structure.parquet
      - data/${profile}/subjects.parquet

  extract_features:
    desc: Reduce each run to its features, and load all tables into DuckDB.
    cmd: python -m flows.extract_features ${profile}
    deps:
      - data/${profile}/mutants.parquet
      - data/${profile}/runs.parquet
      - data/${profile}/signals.parquet
      - data/${profile}/structure.parquet
      - data/${profile}/subjects.parquet
      - flows/cluster.py
      - flows/extract_features.py
      - flows/stage.py
      - src/whyfit/core
      - src/whyfit/diagnosis/features
      - src/whyfit/faults
      - src/whyfit/frameworks
      - src/whyfit/lab/tables
      - src/whyfit/runtime/devices.py
      - src/whyfit/runtime/framework.py
      - src/whyfit/source
      - tasks/extract_features.py
      - tasks/graph.py
      - tasks/layout.py
      - tasks/params.py
    outs:
      - data/${profile}/features.parquet
      - data/${profile}/whyfit.duckdb

  validate:
    desc: Check the tables with Great Expectations.
    cmd: python -m flows.validate ${profile}
    deps:
      - data/${profile}/features.parquet
      - data/${profile}/mutants.parquet
      - data/${profile}/runs.parquet
      - data/${profile}/signals.parquet
      - data/${profile}/subjects.parquet
      - flows/cluster.py
      - flows/stage.py
      - flows/validate.py
      - src/whyfit/core
      - src/whyfit/diagnosis/features
      - src/whyfit/diagnosis/significance.py
      - src/whyfit/faults
      - src/whyfit/frameworks
      - src/whyfit/lab/mutation/kill.py
      - src/whyfit/lab/mutation/plan.py
      - src/whyfit/lab/tables/parquet.py
      - src/whyfit/lab/tables/schema.py
      - src/whyfit/runtime
      - src/whyfit/source
      - tasks/expectations.py
      - tasks/graph.py
      - tasks/layout.py
      - tasks/params.py
      - tasks/validate.py
    outs:
      - reports/${profile}/validation.json

  repair:
    desc: Run the repair search on killed mutants, and keep each edit that it tries. Finished searches are kept in .cache.
    cmd: python -m flows.repair ${profile}
    deps:
      - data/${profile}/mutants.parquet
      - data/${profile}/plans.parquet
      - data/${profile}/provenance.json
      - data/${profile}/structure.parquet
      - flows/cluster.py
      - flows/repair.py
      - flows/stage.py
      - src/whyfit/checks
      - src/whyfit/core
      - src/whyfit/diagnosis/allowance.py
      - src/whyfit/diagnosis/classifier
      - src/whyfit/diagnosis/features
      - src/whyfit/diagnosis/investigation.py
      - src/whyfit/diagnosis/scored.py
      - src/whyfit/diagnosis/search.py
      - src/whyfit/diagnosis/settings.py
      - src/whyfit/diagnosis/significance.py
      - src/whyfit/diagnosis/suspects.py
      - src/whyfit/diagnosis/trials.py
      - src/whyfit/diagnosis/workers.py
      - src/whyfit/faults
      - src/whyfit/frameworks
      - src/whyfit/lab/cache.py
      - src/whyfit/lab/mutation/jobs.py
      - src/whyfit/lab/mutation/kill.py
      - src/whyfit/lab/mutation/plan.py
      - src/whyfit/lab/repairs
      - src/whyfit/lab/tables/parquet.py
      - src/whyfit/runtime
      - src/whyfit/source
      - tasks/expectations.py
      - tasks/graph.py
      - tasks/kill_check.py
      - tasks/layout.py
      - tasks/params.py
      - tasks/repairs.py
      - tasks/seed.py
    params:
      - device
      - kill_check.${profile}
    outs:
      - data/${profile}/repairs.parquet

  train:
    desc: Fit DeepFD's classifiers, ours, and the order of the search.
    cmd: python -m flows.train ${profile}
    deps:
      - data/${profile}/features.parquet
      - data/${profile}/mutants.parquet
      - data/${profile}/provenance.json
      - data/${profile}/repairs.parquet
      - data/${profile}/subjects.parquet
      - flows/cluster.py
      - flows/stage.py
      - flows/train.py
      - reports/${profile}/validation.json
      - src/whyfit/core
      - src/whyfit/diagnosis/classifier/boosted.py
      - src/whyfit/diagnosis/classifier/deepfd.py
      - src/whyfit/diagnosis/classifier/order.py
      - src/whyfit/diagnosis/classifier/store.py
      - src/whyfit/diagnosis/classifier/trees.py
      - src/whyfit/diagnosis/features
      - src/whyfit/diagnosis/significance.py
      - src/whyfit/faults
      - src/whyfit/frameworks
      - src/whyfit/lab/mutation/kill.py
      - src/whyfit/lab/mutation/plan.py
      - src/whyfit/lab/tables/parquet.py
      - src/whyfit/runtime
      - src/whyfit/source
      - tasks/corpus.py
      - tasks/fitting.py
      - tasks/graph.py
      - tasks/layout.py
      - tasks/order.py
      - tasks/params.py
      - tasks/train.py
    params:
      - train
    outs:
      - models/${profile}/held_out.parquet
      - models/${profile}/model.npz

  neutrality:
    desc: Search benchmark cases for alternative repairs.
    cmd: python -m flows.neutrality ${profile}
    deps:
      - data/benchmarks
      - flows/cluster.py
      - flows/neutrality.py
      - flows/stage.py
      - src/whyfit/checks
      - src/whyfit/core
      - src/whyfit/diagnosis
      - src/whyfit/faults
      - src/whyfit/frameworks
      - src/whyfit/lab/cache.py
      - src/whyfit/lab/mutation
      - src/whyfit/lab/neutrality
      - src/whyfit/lab/tables/parquet.py
      - src/whyfit/runtime
      - src/whyfit/source
      - tasks/cases.py
      - tasks/graph.py
      - tasks/layout.py
      - tasks/neutrality.py
      - tasks/params.py
      - tasks/seed.py
    params:
      - data_folder
      - device
      - neutrality.runs
      - neutrality.${profile}
    outs:
      - reports/${profile}/neutrality.json

  evaluate:
    desc: Score the classifiers on unseen subjects, every method on the benchmarks, and the detectors on the catalogue.
    cmd: python -m flows.evaluate ${profile}
    deps:
      - data/${profile}/features.parquet
      - data/${profile}/repairs.parquet
      - data/benchmarks
      - flows/cluster.py
      - flows/evaluate.py
      - flows/stage.py
      - models/${profile}/held_out.parquet
      - models/${profile}/model.npz
      - reports/${profile}/neutrality.json
      - src/whyfit/checks
      - src/whyfit/core
      - src/whyfit/diagnosis
      - src/whyfit/faults
      - src/whyfit/frameworks
      - src/whyfit/lab/cache.py
      - src/whyfit/lab/catalogue
      - src/whyfit/lab/methods
      - src/whyfit/lab/mutation
      - src/whyfit/lab/neutrality
      - src/whyfit/lab/tables
      - src/whyfit/reports
      - src/whyfit/runtime
      - src/whyfit/source
      - tasks/answers.py
      - tasks/cases.py
      - tasks/corpus.py
      - tasks/defects.py
      - tasks/evaluate.py
      - tasks/fitting.py
      - tasks/generalisation.py
      - tasks/graph.py
      - tasks/headlines.py
      - tasks/kill_check.py
      - tasks/layout.py
      - tasks/metrics.py
      - tasks/neutrality.py
      - tasks/order.py
      - tasks/params.py
      - tasks/references.py
      - tasks/scores.py
      - tasks/seed.py
      - tasks/templates/benchmarks.html
      - tasks/train.py
    params:
      - data_folder
      - device
      - evaluate.budget
      - evaluate.runs
      - evaluate.seeds
      - evaluate.${profile}
    outs:
      - reports/${profile}/benchmarks.html
      - reports/${profile}/defects.html
      - reports/${profile}/defects.parquet
      - reports/${profile}/detections.parquet
      - reports/${profile}/results.parquet
      - reports/${profile}/searches.csv
      - reports/${profile}/table5.csv
      - reports/${profile}/whyfit.duckdb
    metrics:
      - reports/${profile}/benchmarks.json:
          cache: false
      - reports/${profile}/classifiers.json:
          cache: false
    plots:
      - reports/${profile}/by_type.csv:
          template: bar_horizontal
          x: f1
          y: type
          title: F1 on unseen subjects
      - reports/${profile}/scores.csv:
          template: scatter
          x: median_seconds
          y: f3
          title: Time against F3

  mine:
    desc: Reduce the fix commits of repositories to edits, and group them. Finished commits are kept in .cache.
    cmd: python -m flows.mine ${profile}
    deps:
      - flows/cluster.py
      - flows/mine.py
      - flows/stage.py
      - src/whyfit/checks
      - src/whyfit/comparison/git.py
      - src/whyfit/core
      - src/whyfit/faults
      - src/whyfit/frameworks
      - src/whyfit/lab/cache.py
      - src/whyfit/lab/mining
      - src/whyfit/lab/tables/parquet.py
      - src/whyfit/lab/tables/schema.py
      - src/whyfit/runtime/devices.py
      - src/whyfit/runtime/framework.py
      - src/whyfit/runtime/tracing
      - src/whyfit/source
      - tasks/expectations.py
      - tasks/graph.py
      - tasks/layout.py
      - tasks/mine.py
      - tasks/params.py
    params:
      - mine.${profile}
    outs:
      - data/${profile}/fixes.parquet
      - reports/${profile}/mining.json
