"""Fetching models, from a stand-in for the hub."""

from http.server import BaseHTTPRequestHandler

import pytest
from conftest import companion
from serving import serving

from companion.files import staged

CONTENT = bytes(range(256)) * 100
VOICE = "en_US-john-medium"


@pytest.fixture
def hub():
    starts = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self, start=0):
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(CONTENT) - start))
            self.send_header("ETag", '"same"')
            self.send_header("X-Repo-Commit", "0" * 40)
            self.end_headers()

        def do_GET(self):
            starts.append(int(self.headers.get("Range", "0").removeprefix("bytes=").partition("-")[0]))
            self.do_HEAD(starts[-1])
            self.wfile.write(CONTENT[starts[-1] :])

    with serving(Hub) as address:
        yield address, starts


def test_a_download_goes_on_from_where_it_stopped_and_is_not_repeated(hub, tmp_path):
    address, starts = hub
    partial = tmp_path / "voices" / f".{VOICE}.download" / f"{VOICE}.onnx.partial"
    partial.parent.mkdir(parents=True)
    partial.write_bytes(CONTENT[:1000])
    file = tmp_path / "voices" / VOICE / f"{VOICE}.onnx"
    for _ in range(2):
        result = companion("models", "path", VOICE, COMPANION_HOME=tmp_path, HF_ENDPOINT=address)
        assert result.stdout == f"{file}\n", result.stderr
    assert starts == [0, 1000]
    assert file.read_bytes() == CONTENT


def test_a_missing_model_with_no_network_says_what_to_do(tmp_path):
    result = companion("models", "path", "llm", COMPANION_HOME=tmp_path, HF_HUB_OFFLINE=1)
    assert result.returncode == 1
    assert "run `companion models pull smollm2-1.7b`" in result.stderr
    assert "Traceback" not in result.stderr


def test_an_interrupted_conversion_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), staged(tmp_path / "model.gguf") as unfinished:
        unfinished.write_bytes(b"half")
        raise KeyboardInterrupt
    assert not list(tmp_path.rglob("*gguf*"))
