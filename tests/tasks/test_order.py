import numpy as np
import pytest

from tasks.order import cut_off
from whyfit.diagnosis.classifier.order import HOPELESS


@pytest.mark.parametrize(
    ("undoing", "expected"),
    [
        ([0.9] * 100, 0.2),
        ([0.9] * 99 + [0.01], 0.2),
        ([0.9] * 98 + [0.12] * 2, 0.1),
        ([0.001] * 100, HOPELESS),
        ([], HOPELESS),
    ],
)
def test_the_cut_off_is_the_highest_that_keeps_the_edits_that_undo_a_fault(undoing, expected):
    assert cut_off(np.array(undoing)) == expected
