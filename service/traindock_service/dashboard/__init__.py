"""The pages for browsers. They are static files that call `/v1`, with a session in place of a key.

`static` holds plain ES modules, with no build step. Apart from signing in they call only `/v1`, so the dashboard can do
nothing that the API cannot. `scripts/vendor_scripts.py` fills `static/vendor` with Preact, htm, uPlot and dagre, and
their licences. Swagger UI comes from the Python package flask-swagger-ui.

`./run test` drives the pages in Chromium: the one that CHROMIUM names, or one on PATH, or else one that it installs.
`--extended` repeats the main path in Firefox, which FIREFOX may name. If a browser is missing, its tests are skipped,
or fail where CI is set.
"""
