rule score:
    """Score every run's and trial's stored predictions against the labels."""
    input:
        records=wac.records,
        labels=wac.labels,
        request=wac.request,
    output:
        wac.out / "scores.json",
    localrule: True
    run:
        wac.score(into=output[0])


# With update(), Snakemake leaves the earlier tables in place until new ones are written.
rule report:
    """Write the tables, the HTML page and the verdicts."""
    input:
        rules.score.output,
    output:
        [update(table) for table in wac.tables],
    localrule: True
    run:
        wac.report(scores=input[0])
