"""The offer of a backup, with the browser's own answer about lasting storage."""

from tests.browser.server import serve
from tests.engines.reader import Reader


def test_a_round_of_ten_cards_ends_with_the_offer_of_a_backup(driver, site):
    with serve(site) as url:  # a new origin, so nothing is stored yet
        reader = Reader(driver, url)
        reader.open("review/")
        reader.press("Start review")
        for _ in range(10):
            reader.find("button", "Show answer").send_keys(" ")
            reader.find("button", "Easy").send_keys("4")
        reader.press("Stop")
        reader.find(".backup-card button", "Back up")
        reader.press("Not now")
        assert reader.run("document.querySelector('.backup-card')") is None
