"""The name under which a club's rules may import `companion.mechanics.triggers`."""

from companion.mechanics.triggers import *
