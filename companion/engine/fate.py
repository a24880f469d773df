"""The name under which a club's rules may import `companion.engine.preroll`."""

from companion.engine.preroll import *
