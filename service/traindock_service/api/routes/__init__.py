from . import (
    artifacts,
    catalogue,
    comparisons,
    datasets,
    deploying,
    estimates,
    images,
    jobs,
    models,
    probes,
    reports,
    uploads,
    versions,
)

BLUEPRINTS = [
    module.routes
    for module in (
        datasets,
        versions,
        images,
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
