"""The `phone` fixture behaves as the other browser tests assume."""

import pytest


def test_only_localhost_is_a_secure_context(phone, game, either_origin):
    phone.join(game)
    assert phone.page.evaluate("isSecureContext") == (either_origin == "localhost")


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("console.error('logged')", "logged"),
        ("queueMicrotask(() => { throw new Error('thrown'); })", "thrown"),
        ("document.body.setAttribute('style', 'color: red')", "Content Security Policy"),
        ("alert('asked')", "asked"),
    ],
    ids=["console", "exception", "csp", "dialog"],
)
def test_trouble_on_a_page_is_noticed(phone, script, complaint):
    phone.page.goto("/")
    phone.page.evaluate(script)
    phone.until(lambda: phone.problems)
    assert complaint in phone.problems[0]
    phone.allow(complaint)
