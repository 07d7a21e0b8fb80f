"""A pytest plug-in that fails a run of the whole quick tier if that leaves a rule, a command or a promise untried."""

import re

import pytest

from tests.support.tiers import tier_of

TRIED = set()
"""What the running test has tried: `rule d20.attack`, `command put`. It travels in the test's report."""


class Cover:
    def __init__(self):
        self.tried, self.left_out_some, self.verdict = set(), False, None

    def pytest_deselected(self, items):
        self.left_out_some |= any(tier_of(item) == "quick" for item in items)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item):
        report = yield
        counts = tier_of(item) == "quick" and report.when == "call" and report.passed
        report.tried = [*TRIED] if counts else []
        if counts or (report.skipped and tier_of(item) == "quick"):  # A machine that lacks openssl is not at fault.
            report.tried.append(f"file {item.path.name}")
        report.left_out_some = self.left_out_some
        if report.when != "setup":
            TRIED.clear()
        return report

    def pytest_runtest_logreport(self, report):
        """Under xdist, this is how the main process hears from its workers."""
        self.tried.update(getattr(report, "tried", ()))
        self.left_out_some |= getattr(report, "left_out_some", True)

    def pytest_sessionfinish(self, session, exitstatus):
        config = session.config
        if (
            exitstatus != pytest.ExitCode.OK
            or hasattr(config, "workerinput")
            or self.left_out_some
            or _narrowed(config)
        ):
            return
        if untried := sorted(_all_there_is(config.rootpath) - self.tried):
            self.verdict = f"FAILED: no quick test tries these: {', '.join(untried)}"
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        else:
            self.verdict = "The quick tests cite every rule, send every command, and try every promise."

    def pytest_terminal_summary(self, terminalreporter):
        if self.verdict:
            terminalreporter.write_line(self.verdict)


def pytest_configure(config):
    config.pluginmanager.register(Cover())


def _narrowed(config):
    options = ("ignore", "ignore_glob", "lf", "collectonly")
    return config.args_source != pytest.Config.ArgsSource.TESTPATHS or any(config.getoption(o, None) for o in options)


def _all_there_is(root):
    from bridge.campaign.commands.dispatch import ROUTES
    from bridge.hub.host import HOST_ROUTES
    from bridge.library.plugins import installed_library

    library = installed_library()
    rulesets = [*(system.base for system in library.systems.values()), *library.rulesets.values()]
    return {
        *(f"rule {rule.id}" for ruleset in rulesets for rule in ruleset.rules.values()),
        *(f"command {kind}" for kind in ROUTES | HOST_ROUTES),
        *(f"file {name}" for name in re.findall(r"test_\w+\.py", (root / "docs/promises.md").read_text("utf-8"))),
    }
