"""The server's settings: how it is reached, who may start games on it, and where it keeps them."""

from dataclasses import dataclass, field

from flask import current_app


@dataclass(frozen=True)
class Settings:
    bound: str = "127.0.0.1"  # the IP address that it listens on
    port: int = 0
    https: bool = False
    public_url: str | None = None  # the address of a proxy in front of the server, ending in "/"
    host_key: str | None = None
    database_url: str | None = field(default=None, repr=False)


def current() -> Settings:
    settings: Settings = current_app.extensions["settings"]
    return settings
