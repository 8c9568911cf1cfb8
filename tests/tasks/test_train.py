from pathlib import Path

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.preprocessing import MinMaxScaler

from tasks import corpus, fitting
from tasks.params import Boosting, load_params
from tasks.train import train
from whyfit.core.errors import WhyfitError
from whyfit.diagnosis.classifier import deepfd
from whyfit.diagnosis.classifier.store import load_model, shipped_model
from whyfit.diagnosis.features.extract import DEEPFD_FEATURES

SMALL = Boosting(trees=10, depth=3, rate=0.3)
PARAMS = load_params(path=Path(__file__).parents[2] / "params.yaml").train.model_copy(
    update={"candidates": [SMALL], "folds": 2}
)


@pytest.fixture(scope="module")
def model_file(small_corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    train(small_corpus, folder, PARAMS)
    return folder / "model.npz"


def test_the_stored_deepfd_classifiers_answer_as_scikit_learn_does(small_corpus, model_file):
    runs = corpus.labelled_runs(small_corpus)
    known, rows = corpus.within_deepfd(runs), runs.select(DEEPFD_FEATURES).to_numpy()
    x, y = known.select(DEEPFD_FEATURES).to_numpy(), corpus.labels_of(known, deepfd.TYPES)
    scaler, ours = MinMaxScaler().fit(x.astype(float)), load_model(model_file).deepfd.per_run(rows)
    for name, estimator in fitting.deepfd_estimators(PARAMS).items():
        if name == "nearest neighbours":
            theirs = estimator.fit(scaler.transform(x), y).predict(scaler.transform(rows))
        else:
            theirs = estimator.fit(x, y, sample_weight=np.ones(len(x))).predict(rows)
        assert (ours[name] == theirs).mean() > 0.99, name


def test_exported_boosting_matches_and_its_contributions_add_up():
    x = np.random.default_rng(0).normal(size=(300, 20)).astype(np.float32)
    y = x[:, 7] > 0.3
    (trees,) = fitting.fit_boosted(x, y[:, None], Boosting(trees=40, depth=3, rate=0.3), 0)
    options = {"max_features": 0.15, "subsample": 0.8, "min_samples_leaf": 5, "init": "zero", "random_state": 0}
    reference = GradientBoostingClassifier(n_estimators=40, learning_rate=0.3, **options).fit(x, y)
    np.testing.assert_allclose(trees.total(x)[:, 0], reference.decision_function(x), atol=1e-4)
    moved = trees.contributions(x[y][0])
    assert moved.argmax() == 7
    assert moved.sum() + trees.value[trees.roots].sum() == pytest.approx(trees.total(x[y][:1])[0, 0], abs=1e-4)


def test_training_twice_gives_the_same_bytes(small_corpus, model_file, tmp_path):
    train(small_corpus, tmp_path, PARAMS)
    assert (tmp_path / "model.npz").read_bytes() == model_file.read_bytes()


def test_a_family_is_never_divided(small_corpus):
    rows = corpus.per_mutant(corpus.labelled_runs(small_corpus))
    assert rows.with_columns(fold=corpus.folds_of(rows, 3)).n_unique(["family", "fold"]) == rows["family"].n_unique()


def test_a_threshold_owes_nothing_to_the_fold_that_it_is_used_on():
    folds, y = np.repeat([0, 1], 4), np.tile([[True], [True], [False], [False]], (2, 2))
    chances = np.column_stack([[0.9, 0.9, 0.8, 0.8, 0.3, 0.3, 0.1, 0.1]] * 2)
    assert fitting.held_out_thresholds(chances, y, folds).ravel().tolist() == [0.3] * 4 + [0.9] * 4


def test_a_damaged_pickled_or_newer_model_is_refused(model_file, tmp_path):
    path = tmp_path / "other.npz"
    path.write_bytes(model_file.read_bytes()[:2000])
    with pytest.raises(WhyfitError, match="damaged"):
        load_model(path)
    np.savez(path, format_version=np.array([print], object))
    with pytest.raises(WhyfitError, match="no whyfit model"):
        load_model(path)
    np.savez(path, format_version=3)
    with pytest.raises(WhyfitError, match="format version 3"):
        load_model(path)


def test_the_shipped_model_reads_todays_features(small_corpus):
    assert set(shipped_model().boosted.features) == set(
        corpus.labelled_runs(small_corpus).select(corpus.FEATURES).columns
    )
