from . import artifacts, catalogue, comparisons, datasets, deploying, jobs, models, probes, reports, uploads

BLUEPRINTS = [
    module.routes
    for module in (datasets, uploads, jobs, reports, models, deploying, artifacts, comparisons, catalogue, probes)
]
