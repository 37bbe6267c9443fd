"""The script that keeps pages up to date, in a real browser."""

from playwright.sync_api import expect


def test_retries_do_not_pile_up_while_the_laptop_is_away(page):
    page.goto("/check")
    waiting = page.evaluate(
        """async () => {
            const { refreshAll } = await import("/static/live.js");
            const retries = new Set();
            window.fetch = () => Promise.reject(new TypeError("Failed to fetch"));
            window.setTimeout = (_, ms, region) => {
                const timer = {};
                if (region) retries.add(timer);
                return timer;
            };
            window.clearTimeout = (timer) => retries.delete(timer);
            for (let time = 0; time < 5; time++) await refreshAll();
            return retries.size;
        }"""
    )
    assert waiting == page.locator("[data-live]").count() == 1


def test_a_request_that_hangs_is_given_up_on_in_an_old_safari(page):
    page.add_init_script("delete AbortSignal.timeout")
    page.clock.install()
    page.goto("/check")
    page.evaluate(
        """async () => {
            const { refreshAll } = await import("/static/live.js");
            await refreshAll();
            await new Promise((asked) => {
                window.fetch = (_, { signal }) => new Promise((_, fail) => {
                    signal?.addEventListener("abort", fail);
                    asked();
                });
                refreshAll();
            });
        }"""
    )
    page.clock.run_for(9000)
    expect(page.locator("#link")).to_contain_text("Out of touch")
