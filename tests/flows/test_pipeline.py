"""The real server, DVC, a browser and a Dask cluster, on a checkout with a tiny profile.

The tests build on each other.
"""

import contextlib
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from datetime import UTC, datetime
from pathlib import Path

import polars as pl
import psutil
import pytest
import yaml
from playwright.sync_api import TimeoutError as PageTimeoutError

from tasks.extract_features import extract_features
from tasks.layout import Layout
from whyfit.faults.examples import REGRESSOR

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
TABLES = ("subjects", "mutants", "runs", "signals", "structure", "features")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds, pause=0.3):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            if found := condition():
                return found
        time.sleep(pause)
    pytest.fail(f"still waiting after {seconds} s")


class Checkout:
    def __init__(self, folder):
        self.folder, self.port, self.server = folder, free_port(), None
        clean = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT_")}
        self.environment = clean | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "DVC_NO_ANALYTICS": "1"}
        self.environment |= {
            "PREFECT_API_URL": f"http://127.0.0.1:{self.port}/api",
            "PREFECT_RUNNER_POLL_FREQUENCY": "1",
            "PREFECT_SERVER_SERVICES_SCHEDULER_LOOP_SECONDS": "5",
        }

    def start(self, *command, folder=None, **options):
        return subprocess.Popen(command, cwd=folder or self.folder, env=self.environment, text=True, **options)

    def run(self, *command, folder=None):
        process = self.start(*command, folder=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        output = process.communicate()[0]
        assert process.returncode == 0, output
        return output

    def api(self, path, body=None, method="POST"):
        """Ask again while the server is starting or its database is busy."""
        url, headers = self.environment["PREFECT_API_URL"] + path, {"Content-Type": "application/json"}

        def ask():
            with urllib.request.urlopen(
                urllib.request.Request(url, json.dumps(body).encode(), headers, method=method)
            ) as response:
                return [json.loads(response.read() or "null")]

        return wait_for(ask, 180)[0]

    def finished(self, condition, seconds):
        def ended():
            runs = self.api("/flow_runs/filter", {})
            return next(
                (run for run in runs if condition(run) and run["state_type"] in ("COMPLETED", "FAILED", "CRASHED")),
                None,
            )

        return wait_for(ended, seconds, pause=2)

    def serve(self):
        """Start the server, or start it again."""
        if self.server:
            self.server.terminate()
            self.server.wait()
        self.server = self.start("python", "-m", "flows.serve", str(self.port))
        since = datetime.now(UTC)

        def is_deployed():
            updates = [datetime.fromisoformat(each["updated"]) for each in self.api("/deployments/filter", {})]
            return len(updates) == 3 and min(updates) > since

        wait_for(is_deployed, 180)

    def scheduled_run(self, seconds):
        """The first of a schedule, which goes again once that run has begun."""

        def begun():
            runs = self.api("/flow_runs/filter", {})
            return next((x for x in runs if x["auto_scheduled"] and x["start_time"] and x["id"] not in known), None)

        known = {each["id"] for each in self.api("/flow_runs/filter", {})}
        path = f"/deployments/{self.deployment('pipeline')}/schedules"
        (made,) = self.api(path, [{"schedule": {"interval": 15}, "active": True, "max_scheduled_runs": 1}])
        first = wait_for(begun, 180, pause=1)
        self.api(f"{path}/{made['id']}", method="DELETE")
        return self.finished(lambda run: run["id"] == first["id"], seconds)

    def deployment(self, name):
        return next(each for each in self.api("/deployments/filter", {}) if each["name"] == name)["id"]

    @contextlib.contextmanager
    def params(self, change):
        path = self.folder / "params.yaml"
        before = path.read_text()
        params = yaml.safe_load(before)
        change(params)
        path.write_text(yaml.safe_dump(params))
        try:
            yield
        finally:
            path.write_text(before)

    def tables(self):
        return {name: (self.folder / f"data/quick/{name}.parquet").read_bytes() for name in TABLES}


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    own = Checkout(tmp_path_factory.mktemp("checkout"))
    for name in ("flows", "tasks", "src", "data/subjects", "data/benchmarks/study22/D7"):
        shutil.copytree(ROOT / name, own.folder / name)
    (own.folder / ".dvc").mkdir()
    for name in ("dvc.yaml", ".dvcignore", ".gitignore", ".dvc/config", ".dvc/.gitignore"):
        shutil.copy(ROOT / name, own.folder / name)
    params = yaml.safe_load((ROOT / "params.yaml").read_text())
    params |= {"profile": "quick", "workers": 1, "data_folder": None, "scheduler": None, "schedule": "0 0 29 2 *"}
    params["seed"]["quick"] = {
        "subjects": ["iris_dense_small", "linear_dense_plain", "moons_dense_tanh"],
        "chains": 4,
        "operators": "deepfd",
    }
    params["kill_check"]["quick"] = {"runs": 4, "batch": 4, "repairs": 1}
    params["train"] |= {"folds": 2, "candidates": [{"trees": 5, "depth": 2, "rate": 0.3}]}
    params["neutrality"] |= {"runs": 3, "quick": {"cases": ["study22/D7"], "candidates": 2}}
    params["evaluate"] |= {"runs": 4, "quick": {"cases": ["study22/D7"], "defects": ["tf-eval-on-state-tuple"]}}
    (own.folder / "params.yaml").write_text(yaml.safe_dump(params))
    own.run("git", "init", "--quiet")
    try:
        own.serve()
        yield own
    finally:
        own.server.terminate()
        own.server.wait()


def test_a_rebuild_that_is_started_in_the_ui_can_be_cancelled_there(checkout, browser):
    page, _ = browser

    def start_a_run():
        """A click is lost if the page is drawn anew under it."""
        page.goto(f"http://127.0.0.1:{checkout.port}/deployments/deployment/{checkout.deployment('pipeline')}")
        with contextlib.suppress(PageTimeoutError):
            page.get_by_role("button", name="Run", exact=True).click()
            with page.expect_request("**/create_flow_run", timeout=15_000) as sent:
                page.get_by_text("Quick run").click()
            return (response := sent.value.response()) and response.ok and response.json()["id"]
        return None

    def cancel():
        page.goto(f"http://127.0.0.1:{checkout.port}/runs/flow-run/{run}")
        with contextlib.suppress(PageTimeoutError):
            page.get_by_role("button", name="Cancel", exact=True).click()
            with page.expect_request("**/set_state", timeout=15_000) as sent:
                page.get_by_role("button", name="Confirm").click()
            return (response := sent.value.response()) and response.ok
        return False

    def stage_and_workers():
        below = psutil.Process(checkout.server.pid).children(recursive=True)
        with contextlib.suppress(psutil.Error, StopIteration):
            dvc = next(each for each in below if "repro" in each.cmdline())
            started = dvc.children(recursive=True)
            words = {word for each in started for word in each.cmdline()}
            return {"flows.kill_check", "whyfit.runtime.server"} <= words and [dvc, *started]
        return None

    run = wait_for(start_a_run, 180)
    page.goto("about:blank")  # An open page keeps the browser and the server busy.
    processes = wait_for(stage_and_workers, 300)
    wait_for(cancel, 120)
    page.goto("about:blank")
    assert psutil.wait_procs(processes, timeout=30)[1] == []
    wait_for(lambda: checkout.api(f"/flow_runs/{run}", method="GET")["state_type"] == "CANCELLED", 60)
    wait_for(lambda: "RUNNING" not in [each["state_type"] for each in checkout.api("/flow_runs/filter", {})], 30)
    status = json.loads(checkout.run("dvc", "status", "--json").splitlines()[-1])  # After a note on the stale lock.
    assert ("seed" in status, "evaluate" in status) == (False, True)


def test_a_scheduled_rebuild_resumes_and_runs_to_its_end(checkout, browser):
    page, _ = browser
    run = checkout.scheduled_run(900)
    assert run["state_type"] == "COMPLETED", run["state"]["message"]
    page.goto(f"http://127.0.0.1:{checkout.port}/runs/flow-run/{run['id']}")
    page.get_by_text("Completed").first.wait_for()
    artifacts = {each["key"] for each in checkout.api("/artifacts/filter", {})}
    assert artifacts >= {"kill-rates", "validation", "repairs", "scores", "time-against-f3", "repositories"}
    (unread,) = json.loads((checkout.folder / "reports/quick/mining.json").read_text())["repositories"]
    assert unread["problem"] == "the repository has no commit yet"
    scores = pl.read_csv(checkout.folder / "reports/quick/scores.csv")
    assert scores.filter(suite="study22-all", method="whyfit")["recall"].item() == 1
    searches = pl.read_csv(checkout.folder / "reports/quick/searches.csv")
    assert searches.select("method", "repaired", "median_changed_lines").rows() == [("whyfit", 1, 1)]
    assert scores.filter(suite="defects").select("method", "located").rows() == [("whyfit", 1), ("whyfit-check", 0)]
    query = "SELECT count(*) > 47 AS whole FROM defects"
    assert checkout.run("whyfit", "sql", query, "--format", "csv").split()[1].lower() == "true"


def test_only_what_depends_on_a_change_is_out_of_date(checkout):
    assert "up to date" in checkout.run("dvc", "repro")
    with checkout.params(lambda params: params["train"].update(threshold=0.4)):
        assert list(json.loads(checkout.run("dvc", "status", "--json"))) == ["train"]


def test_a_clone_that_pulls_has_nothing_to_rebuild(checkout, tmp_path):
    checkout.run("dvc", "remote", "add", "--default", "store", str(tmp_path / "store"))
    checkout.run("dvc", "push")
    checkout.run("git", "add", "--all")
    checkout.run("git", "-c", "user.name=Test", "-c", "user.email=test@localhost", "commit", "--message", "Build")
    checkout.run("git", "clone", ".", str(tmp_path / "clone"))
    checkout.run("dvc", "pull", folder=tmp_path / "clone")
    assert json.loads(checkout.run("dvc", "status", "--json", folder=tmp_path / "clone")) == {}
    assert "macro_f1" in checkout.run("dvc", "metrics", "diff", "--all")
    assert "index.html" in checkout.run("dvc", "plots", "show")


def test_a_scheduled_run_fires_and_a_failure_shows_its_cause(checkout):
    with checkout.params(lambda params: params["train"].update(fold=3)):
        run = checkout.scheduled_run(180)
    assert run["state_type"] == "FAILED"
    assert "train.fold" in run["state"]["message"]


def test_a_folder_of_scripts_is_diagnosed_into_a_table(checkout, browser, tmp_path):
    (tmp_path / "it's.py").write_text(REGRESSOR.replace("Adam(0.01)", "Adam(1e-7)"))
    (tmp_path / "empty.py").touch()
    made = checkout.api(
        f"/deployments/{checkout.deployment('scripts')}/create_flow_run", {"parameters": {"folder": str(tmp_path)}}
    )
    assert checkout.finished(lambda run: run["id"] == made["id"], 240)["state_type"] == "COMPLETED"
    rows = checkout.run("whyfit", "sql", "SELECT verdict, type FROM diagnoses ORDER BY script", "--format", "csv")
    assert rows.split() == ["verdict,type", "error,", "faulty,learning-rate"]
    (artifact,) = checkout.api("/artifacts/filter", {"artifacts": {"key": {"any_": ["diagnoses"]}}})
    cause, finding = json.loads(artifact["data"])
    page, _ = browser
    page.goto(f"http://127.0.0.1:{checkout.port}/artifacts/artifact/{artifact['id']}")
    for text in ("it's.py", cause["message"], finding["message"]):
        page.get_by_text(text).first.wait_for()


def test_a_schedule_that_was_paused_in_the_ui_stays_until_params_names_another(checkout, browser):
    def schedules():
        stored = checkout.api(f"/deployments/{checkout.deployment('pipeline')}", method="GET")
        return [(each["schedule"]["cron"], each["active"]) for each in stored["schedules"]]

    def pause():
        page.goto(f"http://127.0.0.1:{checkout.port}/deployments/deployment/{checkout.deployment('pipeline')}")
        with contextlib.suppress(PageTimeoutError), page.expect_response("**/schedules/*", timeout=15_000):
            page.get_by_role("switch").last.click()
        return schedules() == [("0 0 29 2 *", False)]

    page, _ = browser
    wait_for(pause, 120)
    page.goto("about:blank")
    checkout.serve()
    assert schedules() == [("0 0 29 2 *", False)]
    imports = "from flows.deployments import deployment_of; from flows.operations import rebuild"
    checkout.run("python", "-c", f"{imports}; deployment_of(rebuild, 'pipeline', '0 1 29 2 *').apply()")
    assert schedules() == [("0 1 29 2 *", True)]


@pytest.mark.slow
def test_after_kill_9_a_dask_cluster_finishes_the_rest_with_the_same_tables(checkout, tmp_path):
    expected, cache = checkout.tables(), checkout.folder / ".cache/kill_check"
    shutil.rmtree(cache)
    stage = checkout.start("python", "-m", "flows.kill_check", start_new_session=True)
    wait_for(lambda: len(list(cache.glob("[!.]*"))) >= 5, 120)
    descendants = psutil.Process(stage.pid).children(recursive=True)
    os.killpg(stage.pid, signal.SIGKILL)
    stage.wait()
    wait_for(lambda: not alive(descendants), 20)

    address = f"tcp://127.0.0.1:{free_port()}"
    local = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    cluster = [checkout.start("dask", "scheduler", *local, "--port", address.rpartition(":")[2], folder=tmp_path)]
    # In another folder: the workers see neither the checkout nor its cache.
    cluster += [
        checkout.start("dask", "worker", address, *local, "--nthreads", "1", "--no-nanny", folder=tmp_path)
        for _ in range(2)
    ]
    try:
        with checkout.params(lambda params: params.update(scheduler=address)):
            output = checkout.run("python", "-m", "flows.kill_check")
    finally:
        for process in cluster:
            process.kill()
            process.wait()
    assert re.search("[12] of 3 subjects have chains left", output)
    with contextlib.chdir(checkout.folder):
        extract_features(Layout("quick"))
    assert checkout.tables() == expected


def test_ctrl_c_ends_everything(checkout):
    descendants = psutil.Process(checkout.server.pid).children(recursive=True)
    assert descendants
    checkout.server.send_signal(signal.SIGINT)
    assert checkout.server.wait(30) == 0
    assert not alive(descendants)


def alive(processes):
    return [each for each in processes if each.is_running() and each.status() != psutil.STATUS_ZOMBIE]
