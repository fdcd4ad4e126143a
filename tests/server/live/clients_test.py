"""Google's own clients, unmodified, and Schemathesis. Each is given only the loopback server's address."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import httplib2
import pytest
from googleapiclient import discovery
from googleapiclient.errors import HttpError
from harness import HOST, serving

KEY = "sesame"
FOLDER = Path(__file__).parent
# No proxy, and no search for cloud credentials.
ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "NODE_PATH": os.environ.get("NODE_PATH", ""),
    "METADATA_SERVER_DETECTION": "none",
}


@pytest.fixture(scope="module")
def address():
    with serving("--api-key", KEY, "--rate-limit", "0") as server:
        yield f"http://{HOST}:{server.port}"


@pytest.fixture
def client(address):
    # Given its own `http`, the client looks for no credentials.
    return discovery.build(
        "commentanalyzer",
        "v1alpha1",
        developerKey=KEY,
        discoveryServiceUrl=f"{address}/$discovery/rest?version=v1alpha1",
        static_discovery=False,
        cache_discovery=False,
        http=httplib2.Http(proxy_info=None),
    )


def analysis(text, **more):
    return {
        "comment": {"text": text},
        "requestedAttributes": {"TOXICITY": {}},
        "spanAnnotations": True,
        **more,
    }


def first_span(response):
    span = response["attributeScores"]["TOXICITY"]["spanScores"][0]
    return span["begin"], span["end"]


def test_python_client(client):
    assert first_span(client.comments().analyze(body=analysis("You are an idiot.")).execute()) == (11, 16)
    suggestion = {
        "comment": {"text": "Twit."},
        "attributeScores": {"TOXICITY": {"summaryScore": {"value": 1}}},
    }
    assert (
        client.comments().suggestscore(body={**suggestion, "clientToken": "t"}).execute()["clientToken"]
        == "t"
    )
    with pytest.raises(HttpError) as refusal:
        client.comments().analyze(body=analysis("Hallo", languages=["de"])).execute()
    assert refusal.value.error_details[0]["errorType"] == "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"


@pytest.mark.parametrize("text", ["lol", "🙂", "https://example.com/a?b=1"])
def test_text_in_no_language_is_scored(client, text):
    assert first_span(client.comments().analyze(body=analysis(text)).execute())[0] == 0


@pytest.mark.parametrize(
    "text",
    [
        "Der Zug hat heute Morgen Verspätung, und wir kommen nicht rechtzeitig an.",
        "Сегодня утром поезд опаздывает, и мы не успеем на встречу.",
        "今天早上火车晚点了。我们赶不上会议。",
    ],
)
def test_evidently_foreign_text_is_refused(client, text):
    with pytest.raises(HttpError, match="does not support request languages"):
        client.comments().analyze(body=analysis(text)).execute()


def test_the_manuals_request(address):
    manual = (FOLDER.parents[2] / "docs/server.md").read_text()
    curl = re.search(r"\$ (curl localhost:8722.*)", manual)[1].replace("localhost:8722", address)
    output = subprocess.check_output([*shlex.split(curl), "--oauth2-bearer", KEY], env=ENVIRONMENT)
    assert json.loads(output)["results"][0]["spans"][0]["text"] == "idiot"


def test_python_batch(client):
    answers = {}
    batch = client.new_batch_http_request(
        lambda name, response, error: answers.update({name: response or error})
    )
    long_name = "a name long enough for its header to be folded " * 3
    for name, text in {"rude": "Café, you idiot.", "empty": "", long_name: "Thank you."}.items():
        batch.add(client.comments().analyze(body=analysis(text)), request_id=name)
    batch.execute()
    assert first_span(answers["rude"]) == (10, 15)
    assert answers["empty"].reason == "Comment must be non-empty."
    assert first_span(answers[long_name]) == (0, 10)


def test_node_client(address):
    command = ["node", FOLDER / "google_client.cjs", address, KEY, json.dumps(analysis("You are an idiot."))]
    assert first_span(json.loads(subprocess.check_output(command, env=ENVIRONMENT))) == (11, 16)


def test_schemathesis(address, tmp_path):
    command = [
        "schemathesis",
        "--config-file",
        FOLDER / "schemathesis.toml",
        "run",
        f"{address}/openapi.json",
    ]
    subprocess.run(
        [*command, "--header", f"Authorization: Bearer {KEY}"], cwd=tmp_path, env=ENVIRONMENT, check=True
    )
