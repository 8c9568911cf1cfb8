"""`python -m benchmarks.kill_check [BACKEND]`: kill-check a few subjects. It needs Keras, a backend and PyYAML."""

import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from whyfit.core.kinds import Device, EngineChoice
from whyfit.core.program import Program
from whyfit.diagnosis.significance import KillTest
from whyfit.diagnosis.workers import Workers
from whyfit.faults.table import FAULT_TYPES
from whyfit.lab.mutation.kill import KillChecker
from whyfit.lab.mutation.plan import Mix, plan_chains

SUBJECTS = ("quadrants_dense_xor", "motifs_conv_global", "order_recurrent_gru")
MUTANTS = 5


def main(choice: EngineChoice) -> None:
    print("| Subject | Backend | Device | Loop | Outcomes | Runs | Time |\n|" + " --- |" * 7)
    with closing(Workers()) as workers:
        for name in SUBJECTS:
            program = Program.from_script(Path("data/subjects", f"{name}.py"))
            trainer = workers.for_engine(program, choice)
            with trainer.claim(Device.AUTO) as gpu:
                started = time.monotonic()
                with KillChecker(trainer, program, KillTest(20, 20) if gpu is not None else KillTest(), gpu) as checker:
                    chains = plan_chains(checker.captured, name, MUTANTS, Mix(dict.fromkeys(FAULT_TYPES, 1.0)))
                    mutants = [checker.check(chain[:1])[0] for chain in chains]
            first, outcomes = checker.original.runs[0], Counter(each.outcome for each in mutants)
            counted = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items())
            runs = sum(len(each.runs) for each in (checker.original, *mutants))
            cells = name, first.backend, first.device, first.loop, counted, runs, f"{time.monotonic() - started:.0f} s"
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main(EngineChoice(sys.argv[1]) if sys.argv[1:] else EngineChoice.AUTO)
