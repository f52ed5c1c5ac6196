"""The campaign's page and the builder, in a browser."""

import re

from page_users import button, settled
from playwright.sync_api import expect

from affray import load
from affray.store import Store

NO_FOES = 'name = "Seuls"\nrules = ["adnd"]\n[[combatant]]\nname = "Éloi"\nside = "party"\nclass = "thief"\n'


def test_an_encounter_is_built_kept_and_written_out(affray, examples, server, visit, tmp_path):
    affray("start", examples / "skirmish.toml")
    page = visit(f"{server.master}encounter")
    (file := tmp_path / "alone.toml").write_text(NO_FOES, encoding="utf-16")
    page.set_input_files("#file", file)
    expect(page.locator("#chances")).to_contain_text("needs somebody in the party, and a foe")
    button(page, "Start the fight").click()
    expect(page.locator("#reply")).to_contain_text("needs somebody in the party, and a foe")
    assert affray.json("status")["name"] == "Skirmish at the ford"

    page.get_by_label("Or paste stat blocks").fill("Wolves (3): AC 7; HD 2+2; D 2-5; SA juggles knives")
    expect(page.locator("#pasted")).to_contain_text(re.compile("THAC0 16.*juggles knives", re.DOTALL))
    button(page, "Add").click()
    page.locator("#row-1").get_by_label("hidden").check()
    settled(page)
    page.evaluate("network.failNext = true")
    page.get_by_label("Metres across the field").fill("10 ft")
    expect(page.locator("#reply")).to_contain_text("did not answer")
    page.reload()
    expect(page.get_by_label("Metres across the field")).to_have_value("10 ft")
    expect(page.get_by_label("Or paste stat blocks")).to_have_value(re.compile("Wolves"))
    expect(page.locator(".risks")).to_contain_text(re.compile(r"Éloi\s*[\d.]+ %"))

    page.get_by_text("House rules of adnd").click()
    page.get_by_label("adnd.surprise").uncheck()
    with page.expect_download() as download:
        button(page, "Download").click()
    written = load(download.value.path())
    assert (written.name, written.width, written.disable) == ("Seuls", 3, ("adnd.surprise",))
    assert [(each.get("count"), each.get("hidden")) for each in written.combatant] == [
        (None, None),
        (3, True),
    ]

    # That a save has failed is still said once the page has caught up by itself.
    page.evaluate("network.failNext = true")
    with page.expect_response("**/prepare/edit"):
        button(page, "Save for later").click()
    settled(page)
    expect(page.locator("#reply")).to_be_visible()
    button(page, "Save for later").click()
    button(page.locator("#encounters"), "Start").click()
    expect(page.locator(".card")).to_have_count(4)
    with Store() as store:
        assert [each["name"] for each in store.fights()] == ["Skirmish at the ford", "Seuls"]
