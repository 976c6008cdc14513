from . import artifacts, catalogue, datasets, jobs, models, probes, reports

BLUEPRINTS = [module.routes for module in (datasets, jobs, reports, models, artifacts, catalogue, probes)]
