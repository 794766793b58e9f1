"""Every rule's own examples, run for real."""

import pytest
from support import found, run

from urdf_tools.rules.registry import all_rules
from urdf_tools.rules.rule import Stage

each_rule = pytest.mark.parametrize("rule", all_rules().values(), ids=all_rules())
# test/simulate runs the others.
CHECKED = {name: rule for name, rule in all_rules().items() if rule.stage is not Stage.TRIAL}
each_checked_rule = pytest.mark.parametrize("rule", CHECKED.values(), ids=CHECKED)


def run_or_skip(example, rule):
    result = run(example)
    lacking = [entry.why for entry in result.not_checked if "install" in entry.why]
    if lacking and not found(result, rule.name):
        pytest.skip(lacking[0])
    return result


@each_checked_rule
def test_the_bad_example_is_found(rule):
    findings = found(run_or_skip(rule.bad, rule), rule.name)
    assert findings
    assert all(finding.message and finding.help and finding.line for finding in findings)


@each_rule
def test_the_good_example_is_quiet(rule):
    result = run_or_skip(rule.good, rule)
    assert not found(result, rule.name)
    assert [f.rule for f in result.findings if f.severity == "error"] == []


@each_rule
def test_a_rule_is_named_after_its_file_and_says_why(rule):
    family, module = rule.check.__module__.split(".")[-2:]
    assert rule.name == f"{family}-{module.replace('_', '-')}"
    assert rule.summary.endswith(".") and rule.why
