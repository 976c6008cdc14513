from . import (
    accounts,
    artifacts,
    catalogue,
    comparisons,
    datasets,
    deploying,
    endpoints,
    estimates,
    images,
    jobs,
    models,
    probes,
    reports,
    sweeps,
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
        endpoints,
        artifacts,
        sweeps,
        comparisons,
        catalogue,
        accounts,
        probes,
    )
]
