"""The one table of methods."""

from whyfit.diagnosis import unverified, verified
from whyfit.diagnosis.entry import WHYFIT, WITHOUT_CLASSIFIER, Method
from whyfit.lab.methods import autotrainer, constant, deepdiagnosis, deepfd, deeplocalize, neuralint, tuning, umlaut

_OTHERS = {
    unverified.NAME: unverified.diagnose,
    "deepfd": deepfd.diagnose,
    "umlaut": umlaut.diagnose,
    "deeplocalize": deeplocalize.diagnose,
    "deepdiagnosis": deepdiagnosis.diagnose,
    "autotrainer": autotrainer.diagnose,
    "neuralint": neuralint.diagnose,
    "constant": constant.diagnose,
}
# These answer in seconds, from a few runs.
PREDICTING = {name: Method(name, function) for name, function in _OTHERS.items()}
# These search for as long as whyfit may, and are held against it on the faults that reproduce.
SEARCHING = {WITHOUT_CLASSIFIER.name: WITHOUT_CLASSIFIER, tuning.NAME: Method(tuning.NAME, tuning.diagnose)}
# This one is in no benchmark of the pipeline.
_WITHOUT_RULES = Method(verified.WITHOUT_RULES, verified.diagnose_without_rules)
METHODS = {WHYFIT.name: WHYFIT, **SEARCHING, **PREDICTING, _WITHOUT_RULES.name: _WITHOUT_RULES}
