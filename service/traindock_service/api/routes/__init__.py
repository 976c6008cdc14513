from . import artifacts, catalogue, comparisons, datasets, jobs, models, probes, reports, uploads

BLUEPRINTS = [
    module.routes for module in (datasets, uploads, jobs, reports, models, artifacts, comparisons, catalogue, probes)
]
