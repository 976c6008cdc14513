"""The base of all that the SDK returns. `showing` has the code, which is imported when something is first shown."""

import logging

log = logging.getLogger(__name__)


class Showable:
    """Has a short `repr`, and shows as tables and pictures in a notebook. A record's `to_dict()` has every field."""

    __slots__ = ()

    def __repr__(self) -> str:
        from .showing.plain import describe

        return describe(self)

    def _repr_html_(self) -> str | None:
        """Return None, and so leave a notebook to show the `repr`, rather than fail the user's cell."""
        try:
            from .showing.cards import draw_card

            return draw_card(self)
        except Exception:
            log.debug("Could not show a %s.", type(self).__name__, exc_info=True)
            return None
