"""The name under which a club's rules may import `companion.mechanics.forces.roster`."""

from companion.mechanics.forces.roster import *
