"""The name under which a club's rules may import `companion.mechanics.forces.panels`."""

from companion.mechanics.forces.panels import *
