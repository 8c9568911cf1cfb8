"""`python -m benchmarks.memory`: the memory of a worker and all its children after 50 and after 500 mutants."""

import itertools
from pathlib import Path

import psutil

from whyfit.core.program import Program
from whyfit.diagnosis.significance import KillTest
from whyfit.diagnosis.workers import SHARED
from whyfit.faults.table import FAULT_TYPES
from whyfit.lab.mutation.kill import KillChecker
from whyfit.lab.mutation.plan import Mix, plan_chains

SUBJECT = Path("data/subjects/iris_dense_small.py")
CHECKPOINTS = (50, 500)


def megabytes() -> float:
    """Proportional set size, which counts the pages that a fork shares once."""
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return sum(each.memory_full_info().pss for each in processes if each.status() != psutil.STATUS_ZOMBIE) / 1e6


def main() -> None:
    sizes, program = [], Program.from_script(SUBJECT)
    with KillChecker(SHARED.for_engine(program), program, KillTest(2, 2)) as checker:
        chains = plan_chains(checker.captured, "0", CHECKPOINTS[-1], Mix(dict.fromkeys(FAULT_TYPES, 1.0)))
        for done, chain in enumerate(itertools.islice(itertools.cycle(chains), CHECKPOINTS[-1]), 1):
            checker.check(chain[:1])
            if done in CHECKPOINTS:
                sizes.append(megabytes())
                print(f"after {done} mutants: {sizes[-1]:.0f} MB", flush=True)
    print(f"ratio: {sizes[-1] / sizes[0]:.2f}")


if __name__ == "__main__":
    main()
