"""The errors that refuse an action or a saved game. A game is unchanged after any of them."""


class Refused(Exception):
    """The action breaks a rule. The message gives the reason in a referee's words."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class NotYourSeat(Refused):
    """The action belongs to another seat."""


class Unfinished(Refused):
    """Nothing is wrong with what was given, but more is needed."""


class Stale(Refused):
    """The request came from a screen that shows an earlier revision of the game."""


class Damaged(Refused):
    """The data is not a complete and consistent game."""


def require(condition: object, reason: str, field: str | None = None) -> None:
    """Raise Refused with `reason` unless the condition is true. `field` names the field at fault."""
    if not condition:
        raise Refused(reason, field)
