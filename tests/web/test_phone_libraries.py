"""The libraries that the server gives to a phone, and their licences."""

import tarfile
from io import BytesIO

from companion.offline import libraries
from tests.web.forms import Browser


def test_each_library_comes_with_its_licence(server):
    client = server.app.test_client()
    text = client.get("/licences.txt").text
    pyodide, *others = text.split("=" * 80)
    assert "Mozilla Public License" in pyodide
    assert [each.split()[0].lower() for each in others if "Copyright" in each] == [
        *("charset-normalizer", "jinja2", "markupsafe", "marshmallow", "mistune"),
        *("qrcode", "reportlab", "fontpkg-inter", "openpyxl", "et_xmlfile", "defusedxml"),
    ]
    with tarfile.open(fileobj=BytesIO(client.get(f"/{libraries.extras_address()}").data)) as archive:
        assert archive.extractfile("licences.txt").read().decode() == text
        assert not [name for name in archive.getnames() if name.startswith("reportlab/fonts")]


def test_the_home_page_leads_to_the_licences(server):
    phone = Browser(server)
    [link] = phone.page.all(tag="a", text="Licences")
    phone.open(link["href"])
    assert len(phone.page.all(tag="summary")) == 12
    assert "Mozilla Public License" in phone.page.text
    assert "SIL Open Font License" in phone.page.text


def test_the_libraries_are_not_served_under_another_versions_address(server):
    assert server.app.test_client().get("/runtime/0123456789/extras.bin").status_code == 404
