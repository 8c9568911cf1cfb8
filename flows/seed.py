from prefect import flow

from flows.stage import fan_out, main
from tasks.layout import Layout
from tasks.params import Profile, load_params
from tasks.seed import store_plans, subjects_of
from whyfit.lab.mutation.jobs import plan_subject
from whyfit.lab.mutation.plan import Mix


@flow
def seed(profile: Profile) -> None:
    """Plan chains of faults on each subject."""
    params = load_params(profile)
    programs, settings, chosen = subjects_of(params), params.seed, params.seed.of(profile)
    mix = Mix(settings.types, settings.lengths, chosen.operators, chosen.harsh)
    arguments = {
        name: (program, f"{settings.seed} {name}", chosen.chains_for(name), mix) for name, program in programs.items()
    }
    plans = dict(fan_out(plan_subject, arguments))
    store_plans(Layout(profile), programs, plans)


if __name__ == "__main__":
    main(seed, trains=True)
