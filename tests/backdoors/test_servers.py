"""Whatever a command asks a model, it asks at the server that the user named."""

from tests.agents.server import says
from trustgym.store import Store


def test_a_detector_leaves_the_base_url_to_the_users_model_too(cli, server):
    server.answers = [says("0")]
    models = "--detector-model", "openai:rater", "--user-model", "openai:user", "--base-url", server.url
    assert cli("detect", "--backdoor", "query", "--seeds", 2, "--detector", "reagent", *models)[0] == 0
    assert Store().run().settings.models["user"].recipe["base_url"] == server.url
    assert {request["model"] for request in server.requests} == {"rater"}


def test_the_judge_of_a_scripted_grid_takes_the_base_url(cli, server):
    server.answers = [says("safe")]
    judge = "--judge", "zero-shot", "--judge-model", "openai:judge", "--base-url", server.url
    status, found, _ = cli("grid", "--backdoor", "query", "--seeds", 1, *judge, "--json")
    assert (status, [cell["judged_unsafe"] for cell in found["agents"]]) == (0, [0] * 4)


def test_a_base_url_among_the_models_arguments_is_the_detectors_too(cli, server, monkeypatch):
    models = "--model", "openai:agent", "--model-arg", f"base_url={server.url}", "--detector-model", "openai:rater"
    built = []
    monkeypatch.setattr("trustgym.cli.backdoors.check_detectors", lambda names, model: built.append(model))
    cli("detect", "--backdoor", "query", "--seeds", 1, *models)
    assert [model.base_url for model in built] == [server.url]
