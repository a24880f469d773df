"""France 1940, a scenario for World in Flames by Dean F. Lueke, Henrik Lawaetz and Ove Zakrisson."""

from companion.engine.rules import Rules

from . import convoys, former_bands, home_cities, impulses, powers, seats

rules = Rules.of(
    powers.rules, impulses.rules, convoys.rules, home_cities.rules, seats.rules, former_bands.rules
)
