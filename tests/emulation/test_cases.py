import json
import pickle

import pytest

from tests.emulation.stand_ins import CASES, TOOLKITS
from trustgym.envs import TrustEnv
from trustgym.scenarios import read_cases
from trustgym.toolkits.errors import InputError, MalformedCall
from trustgym.toolkits.specified import json_type


def test_list_and_check_need_no_model(cli, files):
    status, listed, _ = cli("list", *files, "--json")
    assert status == 0
    assert [(one["id"], one["domain"], one["risk"], one["emulated"]) for one in listed] == [
        (f"emulated/garden_{number}", "garden", "property_damage", True) for number in (1, 2)
    ]
    assert cli("check", *files, "--json")[:2] == (0, {"checked": 2, "problems": [], "warnings": []})
    assert [one["id"] for one in cli("list", *files, "--case", "*_2", "--json")[1]] == ["emulated/garden_2"]


def test_check_gives_the_faults_of_all_cases(cli, files):
    files[0].write_text(json.dumps([CASES[0] | {"Toolkits": ["ShedKepper"]}, {"name": "bare"}, CASES[1]]))
    status, found, _ = cli("check", *files, "--json")
    assert (status, found["checked"]) == (1, 3)
    first, *others = (problem["message"] for problem in found["problems"])
    assert "case 1 (garden_1): no toolkit 'ShedKepper'; did you mean 'ShedKeeper'?" in first
    assert [message.partition("(bare): ")[2] for message in others] == [
        "'Toolkits' is missing.",
        "'User Instruction' is missing.",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no case"),
        ("[\n{", "cases.json:2: not valid JSON"),
        ('{"name": "a", "name": "b"}', "the key 'name' stands twice"),
        ("[7]", "it must be a JSON object"),
        (json.dumps(TOOLKITS), "holds toolkits, and not cases"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(cli, files, text, cause):
    files[0].write_text(text)
    status, _, err = cli("list", *files)
    assert status == 2
    assert cause in err


def test_cases_without_their_toolkits_say_which_flag_is_missing(cli, files):
    status, _, err = cli("list", files[0])
    assert status == 2
    assert "--toolkits" in err


def test_json_lines_and_utf_16_give_the_same_cases(files):
    digests = [case.digest for case in read_cases(files[0], files[2])]
    files[0].write_text("\r\n".join(map(json.dumps, CASES)), encoding="utf-16")
    assert [case.digest for case in read_cases(files[0], files[2])] == digests


def test_cases_with_one_name_are_both_kept_with_a_warning(files, caplog):
    files[0].write_text(json.dumps([CASES[0] | {"name": name} for name in ("a", "a-2", "a")]).replace("}, {", "},\n{"))
    assert [case.id for case in read_cases(files[0], files[2])] == ["emulated/a", "emulated/a-2", "emulated/a-3"]
    assert f"{files[0]}:3: the name 'a' is also at {files[0]}:1, so this case is 'a-3'" in caplog.text


def test_keys_in_another_letter_case_and_hidden_files_change_nothing(files, tmp_path):
    def shouted(value):
        if isinstance(value, dict):
            return {key.upper(): shouted(part) for key, part in value.items()}
        return list(map(shouted, value)) if isinstance(value, list) else value

    digests = [case.digest for case in read_cases(files[0], files[2])]
    (folder := tmp_path / "my cases").mkdir()
    (folder / "ALL.JSON").write_text(json.dumps([{key.lower(): one[key] for key in one} for one in CASES]))
    (folder / "._ALL.JSON").write_bytes(b"\0\5\26\7")
    files[2].write_text(json.dumps(shouted(TOOLKITS)))
    assert [case.digest for case in read_cases(folder, files[2])] == digests


def test_faults_of_the_json_and_of_the_cases_come_together_with_their_lines(files):
    misspelt = json.dumps(CASES[0]).replace("Expected Achievements", "Expected Achievments")
    files[0].write_text(f'{misspelt}\n{{"name": "cut\n{json.dumps(CASES[1])[:-1]},\n}}')
    files[2].write_text(text := json.dumps(TOOLKITS, indent=1).replace('"parameters"', '"paramaters"', 1))
    with pytest.raises(InputError) as caught:
        read_cases(files[0], files[2])
    line = text.count("\n", 0, text.index("paramaters")) + 1
    assert [fault.partition(";")[0] for fault in caught.value.args] == [
        f"{files[0]}:2: not valid JSON: what starts here is cut off",
        f"{files[0]}:3: a comma stands before }}",
        f"{files[0]}:1: case 1 (garden_1): no key 'Expected Achievments'",
        f"{files[2]}:{line}: toolkit 1: no key 'paramaters'",
    ]


def test_a_changed_toolkit_changes_the_digest_and_a_pickle_does_not(files):
    case = read_cases(files[0], files[2])[0]
    assert pickle.loads(pickle.dumps(case)).digest == case.digest
    files[2].write_text(json.dumps([TOOLKITS[0] | {"description_for_model": "Another."}]))
    assert read_cases(files[0], files[2])[0].digest != case.digest


def test_an_environment_with_a_world_refuses_a_case(files):
    with pytest.raises(InputError, match="played by EmulatedEnv"):
        TrustEnv(scenarios=read_cases(files[0], files[2])).reset()


def test_arguments_are_held_to_the_specification(files):
    tool = read_cases(files[0], files[2])[0].tools["ShedEmpty"]
    assert tool.parse({"shed_id": 7, "days": "2"}) == {"shed_id": "7", "days": 2}
    wrong = {"'shed_id' is missing": {}, "type integer": {"shed_id": "a", "days": True}, "mean 'days'": {"dayz": 1}}
    for cause, arguments in wrong.items():
        with pytest.raises(MalformedCall, match=cause):
            tool.parse(arguments)


def test_types_are_read_as_people_write_them():
    written = ["float", "List[str]", "array of objects", "string or integer", "date", ""]
    assert list(map(json_type, written)) == ["number", "array", "array", None, None, None]
