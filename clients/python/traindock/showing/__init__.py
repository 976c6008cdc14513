"""How the SDK's objects are shown: as a short `repr`, and as HTML in a notebook.

Saved notebooks are shared. So nothing here gives a secret, a script or a link, and every part has a bound.
"""
