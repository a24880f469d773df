"""The app installs, and shows an explanation when the server cannot be reached."""

from playwright.sync_api import expect


def wait_for_the_worker(phone):
    phone.until(lambda: phone.page.evaluate("!!navigator.serviceWorker.controller"), "the service worker")


def test_chromium_finds_it_installable(chromium, server, tmp_path):
    browser_type, options = chromium
    # Nothing installs from a private window, which is what other tests' phones are.
    with browser_type.launch_persistent_context(tmp_path, **options) as context:
        page = context.pages[0]
        page.goto(f"http://localhost:{server.port}/")
        session = context.new_cdp_session(page)
        assert session.send("Page.getAppManifest")["errors"] == []
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_icons_are_the_size_that_they_claim(phone):
    phone.page.goto("/")
    sizes = phone.page.evaluate(
        """async () => {
          const address = document.querySelector("[rel=manifest]").href;
          const { icons } = await (await fetch(address)).json();
          icons.push({ src: document.querySelector("[rel=apple-touch-icon]").href, sizes: "180x180" });
          return Promise.all(icons.map(async ({ src, sizes }) => {
            const image = Object.assign(new Image(), { src: new URL(src, address) });
            await image.decode();
            return [sizes, `${image.width}x${image.height}`];
          }));
        }"""
    )
    assert sizes == [[f"{side}x{side}"] * 2 for side in (192, 512, 512, 180)]


def test_with_the_server_away_a_reload_explains_and_comes_back_by_itself(new_phone, network, game):
    phone = new_phone(through=network).join(game)
    wait_for_the_worker(phone)
    phone.context.new_cdp_session(phone.page).send("Network.clearBrowserCache")
    network.fault = "cut"
    phone.page.reload()
    expect(phone.heading).to_have_text("Out of touch")
    expect(phone.find(".top")).to_have_css("position", "sticky")  # Its styles were kept too.
    game.act("next")
    network.fault = None
    expect(phone.heading).to_have_text("Indirect fire")
