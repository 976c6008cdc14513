from . import artifacts, catalogue, datasets, jobs, models, probes, reports, uploads

BLUEPRINTS = [module.routes for module in (datasets, uploads, jobs, reports, models, artifacts, catalogue, probes)]
