"""Renders icon.svg at the sizes that phones ask for. Run it with scripts/icons."""

import io
from xml.etree import ElementTree

import resvg_py
from PIL import Image

from companion.files import STATIC

ICONS = STATIC / "icons"


def maskable(svg: str, scale: float) -> str:
    """Return the icon with square corners and a smaller drawing, for a launcher that cuts its own shape."""
    root = ElementTree.fromstring(svg)
    parts = {part.get("id"): part for part in root}
    del parts["ground"].attrib["rx"]
    margin = float(parts["ground"].attrib["width"]) * (1 - scale) / 2
    parts["drawing"].set("transform", f"translate({margin} {margin}) scale({scale})")
    return ElementTree.tostring(root, encoding="unicode")


def write(name: str, svg: str, size: int) -> None:
    image = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_string=svg, width=size, height=size)))
    # Three flat colours and their edges fit a small palette, which keeps the files small.
    opaque = image.getchannel("A").getextrema() == (255, 255)
    (image.convert("RGB") if opaque else image).quantize(64).save(ICONS / name, optimize=True)
    print(f"{name}: {(ICONS / name).stat().st_size} bytes")


def main() -> None:
    svg = (ICONS / "icon.svg").read_text(encoding="utf-8")
    write("icon-192.png", svg, 192)
    write("icon-512.png", svg, 512)
    # Android promises to keep only a circle 80% as wide as the icon.
    write("maskable-512.png", maskable(svg, 0.82), 512)
    write("apple-touch-icon.png", maskable(svg, 0.96), 180)


if __name__ == "__main__":
    main()
