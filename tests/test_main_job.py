"""From the PDF to the winner, on the real parts."""

import cv2
import pytest
from playwright.sync_api import expect

from assistant.decks.codes import MARKERS
from tests.classroom import ALGEBRA, FALSE_BOOK, OTHER_TRUE_BOOK, TRUE_BOOK, codes, photo, row
from tests.looking import look_over
from tests.printables.paper import cut_out, rasterise, zbar_codes, zxing_codes
from tests.serving import served
from vision.simulator import CONDITIONS, Card, Studio

DPI = 150
FRAMES_A_SECOND = 5


def cards_cut_from(pdf):
    pieces = [piece for sheet in rasterise(pdf, DPI) for piece in cut_out(sheet, DPI)]
    return {found[0]: piece for piece in pieces if (found := zxing_codes(piece))}


def film(cards, path):
    """Fox lays a true book, Owl a true one, and then Bear a false one."""
    markers = {name: code for code, name in MARKERS.items()}
    seats = {"fox": (1, 130), "owl": (-1, 130), "bear": (-1, -150)}
    studio = Studio(CONDITIONS["desk"], seed=2)
    table = [Card(cards[markers[name]], 330 * side, y) for name, (side, y) in seats.items()]
    writer = cv2.VideoWriter(
        str(path), cv2.VideoWriter.fourcc(*"MJPG"), FRAMES_A_SECOND, studio.condition.size
    )
    for (side, y), book in zip(seats.values(), (TRUE_BOOK, OTHER_TRUE_BOOK, FALSE_BOOK), strict=True):
        table += [
            Card(cards[code], side * (100 + 68 * n), y, 2 * n - 2) for n, code in enumerate(codes(book))
        ]
        for _ in range(FRAMES_A_SECOND):
            writer.write(studio.film(table))
    writer.release()


def test_print_film_and_score_a_round(page, data_folder, tmp_path):
    page.goto("/")
    look_over(page, "home")
    page.get_by_role("link", name="Print cards").click()
    page.get_by_role("link", name=ALGEBRA.title).click()
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("button", name="Download the PDF").click()
    cards = cards_cut_from(download.value.path().read_bytes())
    assert set(cards) - set(MARKERS) == {card.code() for card in ALGEBRA.cards}
    film(cards, tmp_path / "table.avi")

    with served(data_folder, "--camera", tmp_path / "table.avi") as (_, port):
        page.goto(f"http://127.0.0.1:{port}/play")
        page.locator("select[name=players]").select_option("3")
        page.get_by_label("Fox's name").fill("Red <b>Fox</b>")
        page.locator("input[value=live]").check()
        page.get_by_role("button", name="Start").click()
        expect(page.locator("#stage [data-verdict=different]")).to_contain_text("When x is", timeout=90_000)
        for player, laid in (("fox", 3), ("owl", 3), ("bear", 0)):
            expect(page.locator(f"#seat-{player}")).to_contain_text(f"{laid} cards laid")
        look_over(page, "rummy-live")
        path = page.url.partition(str(port))[2]

    # The server has been killed. Another takes the round up from the disk.
    page.goto(path)
    page.get_by_role("button", name="End the round").click()
    for player, count in (("owl", 4), ("bear", 7), ("fox", 2)):
        expect(page.locator("#winners")).to_be_hidden()
        page.locator(f"#seat-{player}").get_by_role("button", name=str(count), exact=True).click()
        expect(page.locator(f"#seat-{player}")).to_contain_text(f"{count} in hand")
    expect(page.locator("#winners")).to_contain_text("Red <b>Fox</b> wins")


@pytest.mark.parametrize("read", [zxing_codes, zbar_codes])
def test_every_printed_code_reads_in_stock_decoders(cardtable, tmp_path, read):
    assert cardtable("print", ALGEBRA.id, "-o", tmp_path / "deck.pdf", "--set", "K").exit_code == 0
    cards = cards_cut_from((tmp_path / "deck.pdf").read_bytes())
    for code in (card.code("K") for card in ALGEBRA.cards):
        middle = len(cards[code]) // 2
        assert (read(cards[code][:middle]), read(cards[code][middle:])) == ([code], [code])


def test_check_a_book_in_a_photo_or_typed(page):
    def choose(data):
        page.locator("input[type=file]").set_input_files(
            {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": data}
        )

    page.goto("/check")
    choose(b"not a picture")
    expect(page.locator("[data-advice]")).to_contain_text("JPEG")
    choose(photo([]))
    expect(page.get_by_text("I see no cards")).to_be_visible()
    choose(photo(row(TRUE_BOOK, y=-100) + row(FALSE_BOOK, y=100)))
    expect(page.locator("[data-verdict=equivalent]")).to_be_visible()
    expect(page.locator("[data-verdict=different]")).to_contain_text("When x is")
    look_over(page, "check")
    page.get_by_label("Card 1").fill("5 less than x")
    page.get_by_label("Card 2").fill("5 - x")
    page.keyboard.press("Enter")
    expect(page.locator("#typed [data-verdict=different]")).to_be_visible()


def test_check_a_book_held_up_to_the_browsers_camera(launch_browser, display, tmp_path):
    (tmp_path / "held.mjpeg").write_bytes(2 * photo(row(FALSE_BOOK)))
    fake = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    with launch_browser(*fake, f"--use-file-for-fake-video-capture={tmp_path / 'held.mjpeg'}") as browser:
        page = browser.new_page()
        page.goto(f"{display.url}/check")
        page.get_by_role("button", name="Use the camera").click()
        expect(page.locator("[data-verdict=different]")).to_be_visible()
        expect(page.locator(".viewfinder polygon")).to_have_count(3)


def test_a_missing_camera_says_what_to_do(page):
    page.add_init_script(
        "navigator.mediaDevices.getUserMedia = async () => { throw {name: 'NotReadableError'} }"
    )
    page.goto("/check")
    page.get_by_role("button", name="Use the camera").click()
    expect(page.locator("[data-advice]")).to_contain_text("Close the other program")
