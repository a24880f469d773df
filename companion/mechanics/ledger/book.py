"""The name under which a club's rules may import `companion.mechanics.scoring.ledger`."""

from companion.mechanics.scoring.ledger import *
