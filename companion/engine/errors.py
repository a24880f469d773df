"""The ways in which an action or a saved game is turned away. None of them changes anything."""


class Refused(Exception):
    """Against the rules. The message is the rule's reason, in a referee's words."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class NotYourSeat(Refused):
    """Another seat's to do."""


class Unfinished(Refused):
    """Nothing is wrong with what was given, but more is needed."""


class Stale(Refused):
    """Asked from a screen that the game has since left behind."""


class Damaged(Refused):
    """Data that is not a whole game."""


def require(condition: object, reason: str, field: str | None = None) -> None:
    if not condition:
        raise Refused(reason, field)
