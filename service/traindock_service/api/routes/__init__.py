from . import artifacts, catalogue, comparisons, datasets, deploying, estimates, jobs, models, probes, reports, uploads

BLUEPRINTS = [
    module.routes
    for module in (
        datasets,
        uploads,
        jobs,
        estimates,
        reports,
        models,
        deploying,
        artifacts,
        comparisons,
        catalogue,
        probes,
    )
]
