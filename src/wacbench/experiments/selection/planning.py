"""What a trial of this study needs, which is not what one fit of its method needs."""

from wacbench.jobs.estimators import Description


def plan(fit: Description, values: list[int]) -> Description:
    """Choosing K holds rows out, so it cannot use an auto-encoder that saw them all. Scoring each
    K trains critics for as long as the warm-up."""
    each = fit.steps + fit.settings.get("warmup_steps", 0)
    steps = fit.pretraining_steps + len(values) * each
    return fit.model_copy(update={"steps": steps, "pretraining": None})
