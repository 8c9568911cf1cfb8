import polars as pl

from tasks.scores import savings, searches


def test_the_orders_are_compared_on_the_cases_that_both_repair():
    rows = [
        ("a", "whyfit", True, 1),
        ("a", "whyfit-no-classifier", True, 4),
        ("a", "optuna", True, 50),
        ("b", "whyfit", True, 3),
        ("b", "whyfit-no-classifier", True, 4),
        ("c", "whyfit", True, 1),
        ("c", "whyfit-no-classifier", False, 90),
    ]
    results = pl.DataFrame(rows, ["case", "method", "repaired", "trials"], orient="row").with_columns(
        benchmark=pl.lit("study22"),
        seed=0,
        reproduces=True,
        trials_to_patch=1,
        seconds=pl.col("trials") + 4.0,
        seconds_to_patch=2.0,
    )
    saved = savings(results)
    assert saved["trials"] == {"cases": 2, "median": 0.5, "total": 0.5}
    assert saved["seconds"]["total"] == 0.75
    assert saved["trials_to_patch"]["median"] == 1


def test_what_a_repair_costs_is_taken_from_the_cases_that_are_repaired():
    rows = [
        ("whyfit", True, 1, 1),
        ("whyfit", True, 5, 3),
        ("optuna", True, 9, 6),
        ("optuna", False, 2, 40),
        ("constant", False, None, None),
    ]
    results = pl.DataFrame(rows, ["method", "repaired", "trials_to_patch", "changed_lines"], orient="row").with_columns(
        benchmark=pl.lit("study22"), version=pl.lit("faulty"), seed=0, reproduces=True, trials=9, seconds_to_patch=2.0
    )
    table = searches(results).select("method", "repaired", "repaired_in_few_trials", "median_changed_lines")
    assert table.rows() == [("optuna", 0.5, 0, 6), ("whyfit", 1, 0.5, 2)]
