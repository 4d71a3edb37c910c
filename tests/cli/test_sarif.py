"""Message strings and rule descriptions in SARIF 2.1.0."""

import json

from tests.support.commands import checked, run
from tests.support.notes import write_files

NOTE = r"So $\frac{1}{2} + \frac{0}{3} = \frac{2}{5}$. \end{theorem}"


def get_sarif_run(root):
    [sarif_run] = json.loads(run(root, "check", "--format", "sarif", status=1).stdout)["runs"]
    return sarif_run


def render_message(message):
    """Section 3.11.5 has the syntax of `str.format`, which rejects a single brace."""
    return message["text"].format()


def test_messages_render_as_the_text_of_the_report(tmp_path):
    sarif_run = get_sarif_run(write_files(tmp_path, {"a.tex": NOTE}))
    report = checked(tmp_path)
    [result], [finding] = sarif_run["results"], report["findings"]
    assert "{0}" in finding["message"]
    assert render_message(result["message"]) == f"{finding['message']}\n{finding['suggestion']}"
    [notification] = sarif_run["invocations"][0]["toolExecutionNotifications"]
    assert "{theorem}" in report["diagnostics"][0]["message"]
    assert render_message(notification["message"]) == report["diagnostics"][0]["message"]


def test_a_fix_is_not_a_message_and_keeps_its_braces(tmp_path):
    write_files(tmp_path, {"a.tex": "So $x^10 + 1$ is positive, and $3 + 4 = 8$."})
    [change] = get_sarif_run(tmp_path)["results"][0]["fixes"][0]["artifactChanges"]
    assert change["replacements"][0]["insertedContent"]["text"] == "^{10}"


def test_each_rule_has_the_texts_of_explain(tmp_path):
    rules = get_sarif_run(write_files(tmp_path, {"a.tex": NOTE}))["tool"]["driver"]["rules"]
    assert len(rules) == len(run(tmp_path, "explain").stdout.splitlines())
    for rule in rules:
        explanation = "".join(run(tmp_path, "explain", rule["id"]).stdout.split())
        for key in ("shortDescription", "fullDescription", "help"):
            text = "".join(render_message(rule[key]).split())
            assert text and text in explanation
        assert len(rule["fullDescription"]["text"]) <= 1024


def test_an_unreadable_note_makes_the_invocation_unsuccessful(tmp_path):
    write_files(tmp_path, {"a.md": b"Caf\xe9"})
    [sarif_run] = json.loads(run(tmp_path, "check", "--format", "sarif", status=2).stdout)["runs"]
    assert sarif_run["invocations"][0]["executionSuccessful"] is False
