"""What a scenario's own panels can rely on."""

from types import SimpleNamespace

from companion.pages.rendering import render


def rendered(folder, source, **variables):
    (folder / "panel.html").write_text(source)
    scenario = SimpleNamespace(folders=(folder,))
    return render("panel.html", scenario, **variables)


def test_a_dicts_key_comes_before_its_method_of_the_same_name(tmp_path):
    source = "{{ it.items }} {{ it.values }} {{ it.keys() | list | length }}"
    assert rendered(tmp_path, source, it={"items": "rations", "values": 3}) == "rations 3 2"


def test_text_is_escaped_and_an_if_without_else_gives_nothing(tmp_path):
    assert rendered(tmp_path, "{{ it }}{{ 'never' if false }}", it="<b>&") == "&lt;b&gt;&amp;"
