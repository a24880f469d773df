"""The name under which a club's rules may import `companion.mechanics.forces.bookkeeping`."""

from companion.mechanics.forces.bookkeeping import *
