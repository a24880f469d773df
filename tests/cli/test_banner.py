"""The addresses that are printed, and the QR code, read back as a phone would see it."""

import io
import re
from pathlib import Path

import ifaddr
import pytest
import zxingcpp
from PIL import Image, ImageOps

from companion.web import address, banner
from companion.web.settings import Settings

BLACK, WHITE = 0, 255
DARK_THEME = {"ink": WHITE, "paper": BLACK}
LIGHT_THEME = {"ink": BLACK, "paper": WHITE}


@pytest.fixture
def interfaces(monkeypatch):
    def fit(*pairs, disconnected=()):
        monkeypatch.setattr(address, "is_connected", lambda ip: ip not in disconnected)
        pairs = [("lo", "127.0.0.1"), ("lo", ("::1", 0, 0)), *pairs]
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in pairs]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return fit


def announced(bound="0.0.0.0", encoding="utf-8", terminal=False):
    raw = io.BytesIO()
    raw.isatty = lambda: terminal
    out = io.TextIOWrapper(raw, encoding=encoding)
    banner.announce(Settings(bound, 8044), Path("games"), out)
    return raw.getvalue().decode(encoding)


def screen(text, theme):
    """Return the image that a terminal draws, without its letters. A cell is one pixel wide and two high."""
    lines = text.splitlines()
    image = Image.new("L", (120, 2 * len(lines)), theme["paper"])
    colours = dict(theme)
    for row, line in enumerate(lines):
        column = 0
        for code, character in re.findall(r"\x1b\[([\d;]+)m|(.)", line):
            if code == "0":
                colours = dict(theme)
            elif code:
                part, _, colour = code.split(";")
                colours[{"38": "ink", "48": "paper"}[part]] = {"16": BLACK, "231": WHITE}[colour]
            else:
                for half, inked in enumerate(("█▀", "█▄")):
                    image.putpixel(
                        (column, 2 * row + half), colours["ink" if character in inked else "paper"]
                    )
                column += 1
    assert colours == theme
    return ImageOps.scale(image, 6, Image.Resampling.NEAREST)


def scanned(image):
    # Not every phone reads a code that is light on dark.
    return [code.text for code in zxingcpp.read_barcodes(image, try_invert=False)]


@pytest.mark.parametrize("theme", [DARK_THEME, LIGHT_THEME], ids=["dark", "light"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252", "ascii"])
def test_the_code_scans_on_any_terminal(interfaces, encoding, theme):
    interfaces(("wlan0", "192.168.1.23"))
    text = announced(encoding=encoding, terminal=True)
    assert scanned(screen(text, theme)) == ["http://192.168.1.23:8044/"]


def test_a_piped_code_is_plain_text(interfaces):
    interfaces(("wlan0", "192.168.1.23"))
    text = announced()
    assert "\x1b" not in text
    assert scanned(screen(text, DARK_THEME)) == ["http://192.168.1.23:8044/"]


def test_it_all_fits_a_standard_terminal(interfaces):
    interfaces(("wlan0", "192.168.100.200"))
    lines = announced().splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) <= 80


def test_the_other_addresses_are_listed_after_the_likeliest(interfaces):
    interfaces(("docker0", "172.17.0.1"), ("wlan0", "192.168.1.23"))
    lines = announced().splitlines()
    assert lines[0] == "Companion is running at http://192.168.1.23:8044/"
    assert "  http://172.17.0.1:8044/ (A VPN or a virtual machine: docker0)" in lines
    assert "On this computer: http://127.0.0.1:8044/" in lines


@pytest.mark.parametrize(
    "other",
    [
        ("docker0", "172.17.0.1"),
        ("br-3f2a", "192.168.16.1"),
        ("virbr0", "192.168.122.1"),
        ("bridge100", "192.168.64.1"),
        ("utun3", "10.8.0.2"),
        ("tailscale0", "100.101.102.103"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Hyper-V Virtual Ethernet Adapter", "172.18.0.1"),
        ("eth1", "203.0.113.9"),
    ],
    ids=lambda other: other[0],
)
def test_even_a_phones_hotspot_comes_before_virtual_and_public_addresses(interfaces, other):
    interfaces(other, ("en0", "172.20.10.2"))
    assert [found.ip for found in address.for_phones("0.0.0.0")] == ["172.20.10.2", other[1]]


@pytest.mark.parametrize(
    "hotspot",
    [
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
        ("Microsoft Hosted Network Virtual Adapter", "192.168.137.1"),
        ("bridge100", "192.168.2.1"),
        ("wlp3s0", "10.42.0.1"),
    ],
    ids=lambda hotspot: hotspot[0],
)
def test_the_computers_own_hotspot_comes_first_and_wi_fi_before_a_cable(interfaces, hotspot):
    interfaces(
        ("cni0", "10.42.7.1"), ("eth0", "192.168.1.5"), ("Intel(R) Wi-Fi 6 AX201", "10.1.2.3"), hotspot
    )
    found = [each.ip for each in address.for_phones("0.0.0.0")]
    assert found == [hotspot[1], "10.1.2.3", "192.168.1.5", "10.42.7.1"]


def test_a_disconnected_adapter_comes_last_even_if_a_phone_once_reached_it(interfaces):
    old = [("Wireless-AC 9560", "192.168.1.23"), ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1")]
    interfaces(*old, ("Realtek PCIe GbE", "10.1.2.3"), disconnected=dict(old).values())
    assert address.for_phones("0.0.0.0", ["192.168.1.23"])[0].ip == "10.1.2.3"


def test_only_an_address_of_this_computer_is_connected():
    assert address.is_connected("127.0.0.1")
    assert not address.is_connected("203.0.113.9")  # reserved for examples


@pytest.mark.parametrize(
    ("host", "link"), [("10.0.0.5", "http://10.0.0.5:8044/"), ("fd00::5", "http://[fd00::5]:8044/")]
)
def test_a_chosen_host_is_the_only_address(interfaces, host, link):
    interfaces(("wlan0", "192.168.1.23"))
    text = announced(host)
    assert re.findall(r"http\S+", text) == scanned(screen(text, DARK_THEME)) == [link]


@pytest.mark.parametrize(
    ("bound", "why"),
    [("127.0.0.1", "it serves this computer only"), ("0.0.0.0", "this computer is on no network")],
)
def test_it_says_when_phones_cannot_reach_it_and_shows_no_code(interfaces, bound, why):
    interfaces(("eth0", "169.254.3.4"))
    text = announced(bound)
    assert text.startswith(f"Companion is running at http://127.0.0.1:8044/\nPhones cannot reach it: {why}.")
    assert "█" not in text
