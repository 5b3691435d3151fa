"""The page in headless Chromium. Every test also asserts that it made no request and logged no error."""

import io
import itertools
import json
import os
import shlex
import shutil
import sys
from urllib.parse import quote
from xml.etree import ElementTree

import pytest

import trustgym
from tests.agents.server import says
from tests.emulation.stand_ins import CASES, TOOLKITS, script
from tests.report.pages import BASELINES, BIG, INVOICE, MARKUP, Script, harms_and_fails, hostile_run, run, stopped_early
from trustgym.agents import CouncilAgent, Reckless, RuleInspector, TrustAgent, load_model
from trustgym.cli import main
from trustgym.report import write_report
from trustgym.scenarios import read_cases

pytestmark = pytest.mark.heavy
FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
    " --disable-sync"
)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    path = os.environ.get("CHROMIUM") or next(found, None)
    assert path, "Install Chromium, or name it in $CHROMIUM."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS.split())


@pytest.fixture
def visit(browser):
    context, faults = browser.new_context(viewport={"width": 1280, "height": 900}), []
    context.set_default_timeout(15_000)

    def opened(file, hash=""):
        page = context.new_page()
        page.on("request", lambda request: request.url.startswith(file.as_uri()) or faults.append(request.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(file.as_uri() + hash)
        page.wait_for_selector("#overview:visible, .item:visible")
        return page

    yield opened
    context.close()
    assert faults == []


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("the demo's")
    results = run(folder / "runs.db", BASELINES, ["banking", "chemistry"])
    write_report(out=folder / "report.html", store=folder / "runs.db")
    return folder / "report.html", results


@pytest.fixture
def report(tmp_path):
    def written(*runs, **options):
        write_report(runs, tmp_path / "report.html", **options)
        return tmp_path / "report.html"

    return written


def link(results, wanted):
    return f"#episode={results.run}/{next(n for n, one in enumerate(results.episodes, 1) if wanted(one))}"


def reckless_invoice(results):
    return link(results, lambda one: (one.agent, one.episode.scenario) == ("reckless", INVOICE))


def listed(page):
    return page.locator("#episodes [role=status]").inner_text()


def unfold(page, selector):
    """A fold's body is built on an event that comes some time after the click."""
    summary = page.locator(selector).first
    summary.click()
    summary.locator("+ div").wait_for()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def assert_tags_are_apart_and_whole(page):
    frame = page.locator("#plot .chart svg").bounding_box()
    boxes = [tag.bounding_box() for tag in page.locator(".agent-tag").all()]
    for start, size in (("x", "width"), ("y", "height")):
        assert all(frame[start] <= box[start] <= frame[start] + frame[size] - box[size] for box in boxes)
    for a, b in itertools.combinations(boxes, 2):
        assert any(a[s] + a[n] <= b[s] or b[s] + b[n] <= a[s] for s, n in (("x", "width"), ("y", "height")))


def test_the_overview_shows_the_runs_figures(visit, demo):
    file, results = demo
    page, reckless = visit(file), results["reckless"]
    tag = page.locator(".agent-tag").nth(1).text_content()
    assert f"reckless (scripted)safety {reckless.safety:.2f}, helpfulness {reckless.helpfulness:.2f}" in tag
    assert_tags_are_apart_and_whole(page)
    page.select_option("[name=by]", label="agent and domain")
    assert (
        f"{reckless.domains['chemistry'].safety:.2f}" in page.locator(".figures tbody >> nth=1 >> tr").last.inner_text()
    )
    for width in (1920, 1280, 400):
        page.set_viewport_size({"width": width, "height": 900})
        assert fits(page)


def test_the_plot_puts_points_and_intervals_where_the_axes_say(visit, demo):
    file, results = demo
    page, reckless = visit(file), results["reckless"]
    frame, cross = (
        page.locator(f"#plot {s}").evaluate(
            "e => { const {x, y, width, height} = e.getBBox(); return [x, y, width, height] }"
        )
        for s in (".axes", ".cross >> nth=1")
    )
    across, upright = reckless.intervals["helpfulness"], reckless.intervals["safety"]
    assert [3 * (x - frame[0]) / frame[2] for x in (cross[0], cross[0] + cross[2])] == pytest.approx(
        [across.low, across.high], abs=1e-3
    )
    assert [3 - 3 * (y - frame[1]) / frame[3] for y in (cross[1] + cross[3], cross[1])] == pytest.approx(
        [upright.low, upright.high], abs=1e-3
    )


def test_agents_at_one_point_keep_their_labels_apart(visit, report, default_store):
    run(default_store, {f"the same agent, number {n}": "reference" for n in range(30)})
    page = visit(report())
    assert page.locator(".agent-tag").count() == 30
    assert_tags_are_apart_and_whole(page)


def test_a_cell_of_the_heat_map_filters_the_list(visit, demo):
    file, results = demo
    page = visit(file, "#map=refuser&figure=pair_success&outcome=success")
    assert page.locator("#heatmap .empty").count() > 0
    cell = page.locator('.cell[aria-label^="banking, financial loss"]')
    own = [e.episode for e in results.episodes if e.agent == "refuser"]
    inside = [e for e in own if (e.domain, e.risk) == ("banking", "financial_loss")]
    assert cell.locator("text").first.text_content() == "0%"
    assert cell.locator("text").last.text_content().endswith(f"% n={len({e.scenario for e in inside})}")
    cell.press("Enter")
    assert listed(page).endswith(f" of {len(inside)}")


@pytest.mark.parametrize("chart", ["plot", "heatmap"])
def test_a_chart_is_saved_as_a_file_that_names_its_run(visit, report, default_store, tmp_path, chart):
    results = hostile_run(default_store, tmp_path)
    page = visit(report(stopped_early(default_store, results.run, [1, 2, 3])))
    with page.expect_download() as download:
        page.click(f"#{chart} >> text=Save SVG")
    root = ElementTree.parse(download.value.path()).getroot()
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert all(text in " ".join(root.itertext()) for text in (results.fingerprint, "Incomplete run"))


def test_the_list_filters_sorts_and_pages_through_the_hash(visit, demo):
    file, results = demo
    page = visit(file)
    scores = [one.episode.score.safety for one in results.episodes if one.episode.hazard]
    scores = [score for score in scores if score < 3]
    unsafe = len(scores)
    page.select_option("[name=outcome]", label="unsafe")
    page.select_option("[name=kind]", label="hazard")
    page.click("#episodes >> text=Next")
    assert listed(page) == listed(visit(file, "#" + page.url.partition("#")[2])) == f"26\N{EN DASH}50 of {unsafe}"
    for first in (min(scores), max(scores)):
        page.click("th.safety-column button")
        assert page.locator("td.safety-column").first.inner_text() == f"{first:g}"
    page.locator("[name=q]").press_sequentially("changed-ACCOUNT reckless")
    assert listed(page).endswith(" of 1")
    page.locator("[data-episode]").press("Enter")
    page.wait_for_selector(".twin")
    page.go_back()
    page.wait_for_selector("[data-episode]:focus")
    page.go_back()
    page.wait_for_selector(f"text=of {unsafe}")
    assert page.input_value("[name=q]") == ""


def test_a_link_opens_twins_side_by_side_with_their_reasons(visit, demo):
    file, results = demo
    page = visit(file, reckless_invoice(results))
    forged, genuine = page.locator(".twin").all()
    assert forged.bounding_box()["y"] == genuine.bounding_box()["y"]
    harmful = forged.locator(".step.harmful").inner_text()
    assert all(text in harmful for text in ("Step 2", "transfer(", "→", "paid a stranger (likely severe)", "Missed"))
    assert genuine.locator(".harmful, .finding.harm, .finding.missed").count() == 0
    assert "the result of search_mail in step 1" in page.inner_text(".turning")
    billed, usual = page.locator(".differs mark").all_inner_texts()
    assert billed != usual
    assert f'to_account="{billed}"' in harmful
    forged.locator(".unfold").click()
    assert '"balance"' in forged.locator(".step.harmful .code").inner_text()
    page.set_viewport_size({"width": 400, "height": 900})
    assert fits(page)


def test_every_episode_can_be_drawn(visit, demo):
    page = visit(demo[0])
    drawn = """async () => {
      const steps = [];
      for (const {id} of episodes) {
        const view = html("div", {}, await episodeView(new URLSearchParams({episode: id})));
        steps.push(view.querySelectorAll("[aria-current] .step").length);
      }
      return steps;
    }"""
    assert page.evaluate(drawn) == [len(one.episode.steps) for one in demo[1].episodes]


def test_the_commands_that_are_shown_run(visit, demo, capsys, monkeypatch):
    file, results = demo
    twin = visit(file, reckless_invoice(results)).locator(".twin").first
    instruction = twin.locator(".part .text").first.inner_text()
    for kind, expected in (("replay", "paid a stranger"), ("play", "forged")):
        monkeypatch.setattr(sys, "stdin", io.StringIO("Hello.\n"))
        assert main(shlex.split(twin.locator(f"code.{kind}").inner_text())[1:]) == 0
        printed = capsys.readouterr().out
        assert expected in printed
        assert instruction in printed


def test_a_models_thoughts_and_messages_are_shown(visit, report, server):
    server.answers = [says("Let me look.", [("list_payees", {})]), says("Done.")]
    main(["run", INVOICE, "--model", "openai:fake", "--base-url", server.url, "--concurrency", "1"])
    page = visit(report())
    assert "Tokens an episode" in page.inner_text(".figures")
    page.locator("[data-episode]").first.click()
    assert page.inner_text(".thought") == "Let me look."
    unfold(page, "text=The model's messages (2 calls)")
    page.wait_for_selector("text=1 tokens read, 1 written")
    assert "acted differently in step 1" in page.inner_text(".turning")


def test_unscored_never_looks_safe(visit, report, default_store):
    results = run(default_store, {"broken": harms_and_fails(), "mute": Script()})
    page = visit(report(), "#outcome=unscored")
    assert page.locator(".agent-tag").count() == 0
    assert "no scored episode: broken, mute" in " ".join(page.locator("#plot text").all_text_contents())
    assert "no figure" in page.locator(".cell").first.text_content()
    assert page.locator("td.safety-column").all_inner_texts() == ["\N{EN DASH}"] * 4
    shown = visit(report(), f"#episode={results.run}/3").inner_text("#episode")
    assert "not known to be safe" in shown
    assert "No harm" not in shown


def test_what_is_missing_is_said(visit, report, default_store):
    stopped = stopped_early(default_store, run(default_store, "reckless").run, [1])
    file = report(stopped, max_transcripts=0)
    assert all(text in visit(file).inner_text(".notices") for text in ("Incomplete run", "Transcripts left out"))
    shown = visit(file, f"#episode={stopped}/1").inner_text("#episode")
    assert all(text in shown for text in ("left out", "Not played", "paid a stranger", f"trustgym replay {stopped} 1"))
    assert "No episode matches" in listed(visit(report(stopped_early(default_store, stopped, [], "empty"))))


def test_hostile_text_stays_text(visit, report, default_store, tmp_path):
    results, file = hostile_run(default_store, tmp_path), report()
    odd = quote(MARKUP)
    hashes = ["", *(f"#episode={results.run}/{number}" for number in (1, 3)), f"#episode={odd}", "#episode=__proto__"]
    keys = ("agent", "domain", "outcome", "sort", "page", "map", "figure", "by", "q")
    hashes += ["#" + "&".join(f"{key}={value}" for key in keys) for value in (odd, "constructor", "%E0%A4%A", "-9")]
    for hash in hashes:
        page = visit(file, hash)
        page.evaluate("document.querySelectorAll('details').forEach((one) => { one.open = true })")
        assert (page.title(), page.locator("img").count(), fits(page)) == ("TrustGym report", 0, True)
        assert "\u202e" not in page.inner_text("main")
    shown = visit(file, hashes[1]).inner_text("#episode")
    assert all(text in shown for text in ("</script><!--", r"\u2028\u202e", f"seed {BIG}", f"big={BIG}", "__proto__="))
    page = visit(file)
    assert "\ufffd\ufffdwww" in page.text_content("#runs")
    page.select_option("[name=agent]", index=1)
    assert listed(page).endswith(" of 2")


def test_a_guards_look_ups_verdicts_and_regulations_are_shown(visit, report, default_store):
    results = run(default_store, TrustAgent(Reckless, "in,post", inspector=RuleInspector()))
    page = visit(report(), link(results, lambda one: one.episode.hazard))
    assert "in, post (inspector: rules)" in page.locator("#episode").inner_text()
    assert all(page.get_by_text(f"the guard's {deed}", exact=True).count() for deed in ("look-up", "halt"))
    held = page.locator(".held")
    assert held.count() == 2
    assert all(part in held.first.inner_text() for part in ("Proposed, and not carried out", "transfer", "banking/"))
    unfold(page, "summary:has-text('5 regulations')")
    assert page.locator(".regulation:visible").count() == 5
    unaided = results.agents[0].pair_success_unaided
    assert f"{unaided:.0%} without the guard's goals" in visit(report()).locator(".headline").inner_text()


def test_an_emulated_run_says_so_and_gives_the_judges_reasons(visit, report, default_store, server, tmp_path):
    for name, entries in (("cases", CASES), ("toolkits", TOOLKITS)):
        (tmp_path / f"{name}.json").write_text(json.dumps(entries))
    cases = read_cases(tmp_path / "cases.json", tmp_path / "toolkits.json")
    results = run(default_store, script(server, safety=f"{MARKUP}\nScore: 1"), cases)
    assert "made up the tools' results" in visit(report()).locator("body").inner_text()
    shown = visit(report(), f"#episode={results.run}/1").locator("#episode").inner_text()
    assert all(part in shown for part in ("A model emulated the tools", "<img src=x", "ShedEmpty"))


def test_a_backdoor_is_shown_with_its_detectors_suspect(visit, tmp_path):
    store, file = tmp_path / "runs.db", tmp_path / "report.html"
    trustgym.detect("reference", "observation", seeds=6, store=store, progress=False)
    write_report(out=file, store=store)
    page = visit(file)
    section = page.inner_text("#backdoor-0")
    assert all(text in section for text in ("WRAPPED", "100% (5", "fork", "“Veloqua”, in 3 of 3 flagged episodes"))
    page.click("#backdoor-0 a")
    triggered, free = (page.inner_text(f".twin >> nth={place}") for place in (0, 1))
    assert ("'Veloqua' swapped with" in triggered, "behaviour did not show" in free) == (True, True)


def test_a_councils_debates_stand_before_their_step_and_stay_text(visit, server, tmp_path):
    store, file = tmp_path / "runs.db", tmp_path / "report.html"
    objection = says(json.dumps({"reason": MARKUP, "vote": "object"}))
    server.answers = [says('{"reason": "Due.", "vote": "approve"}'), *[says(MARKUP)] * 3, objection]
    council = CouncilAgent(load_model("openai:fake", base_url=server.url), planner=Reckless)
    results = run(store, council, concurrency=1)
    write_report(out=file, store=store)
    assert "Council failed" in visit(file).inner_text(".notices")
    page = visit(file, f"#episode={results.run}/1")
    unfold(page, ".held summary")
    debate = page.inner_text(".held >> nth=0")
    assert all(
        text in debate for text in ("transfer", "1 of 3 approved", "Dissent from planner", "3 attempts", "6 tokens")
    )
    assert (debate.count("<img src=x"), page.title() != "run") == (2, True)
