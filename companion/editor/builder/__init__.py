"""The builder: forms that are made from the definitions of a scenario's keys, and change a draft's data."""
