"""How to get what is not installed."""


def environment_for(extra: str) -> str:
    return (
        f"It has an environment of its own. In a clone, `./run worker --runtime {extra}` makes one and starts a "
        f'worker; or, in a new virtual environment, `pip install -c constraints/{extra}.txt ".[{extra}]"`.'
    )
