"""The name under which a club's rules may import `companion.mechanics.forces.arrivals`."""

from companion.mechanics.forces.arrivals import *
