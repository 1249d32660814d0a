"""The real commands on the smallest real models."""

import json
import os
import re
import shutil
import signal
import subprocess
import threading
import time
from ctypes.util import find_library

import numpy as np
import psutil
import pytest
import soundfile
from conftest import SMALLEST, command, companion, write_feed

from companion.engines.protocols import VOICE_RATE

NO_DEVICES = "pcm.default { type hw card 31 }"
needs_sound = pytest.mark.skipif(
    not all(map(shutil.which, ("pulseaudio", "pactl", "paplay", "parec"))) or not find_library("portaudio"),
    reason="needs Debian's pulseaudio, pulseaudio-utils, libportaudio2 and libasound2-plugins",
)


@pytest.fixture
def order(piper, tmp_path):
    soundfile.write(tmp_path / "order.wav", piper.synthesise("Come with me."), VOICE_RATE)
    return tmp_path / "order.wav"


def replay(feed, *options):
    result = companion("replay", feed, "--json", *SMALLEST, *options)
    return result, [json.loads(line) for line in result.stdout.splitlines()]


def test_a_replay_hears_acts_answers_remembers_and_repeats_itself(order, tmp_path):
    feed = write_feed(
        tmp_path / "feed.jsonl",
        {"t": 0, "state": {"torches": 7, "shovels": 0}},
        {"t": 1, "audio": order.name},
        {"expect": {"action": "follow", "says": "behind you"}},
        {"say": "Dig a tunnel."},
        {"expect": {"action": None, "says": "no shovel"}},
        {"state": {"shovels": 1}},
        {"say": "Dig a tunnel."},
        {"expect": {"action": "dig"}},
        {"say": "How many torches do we have?"},
        {"expect": {"says": "7 torches"}},
        {"say": "My cat is called Pepper."},
    )
    runs = [replay(feed, "--audio-out", tmp_path / "out.wav", "--memory", tmp_path / name) for name in ("a", "b")]
    (result, trace), (_, again) = runs
    assert result.returncode == 0, result.stderr
    assert trace == again
    assert [event["t"] for event in trace] == sorted(event["t"] for event in trace)
    assert [event["generated"] for event in trace if event["type"] == "said"] == [False] * 4 + [True]
    assert all(0.85 < e["reused_tokens"] / e["prompt_tokens"] < 1 for e in trace if e["type"] == "turn")
    audio, rate = soundfile.read(tmp_path / "out.wav")
    assert np.abs(audio[:rate]).max() == 0 and np.abs(audio[-rate:]).max() > 0.05

    write_feed(feed, {"say": "What's my cat called?"}, {"expect": {"action": "dig"}})
    result, trace = replay(feed, "--memory", tmp_path / "a")
    assert [event["text"] for event in trace if event["type"] == "recalled"] == ["My cat is called Pepper."]
    assert result.returncode == 1
    assert "line 2: expected" in result.stderr


def test_the_demo_plays_with_no_sound_device(tmp_path):
    (tmp_path / "asound.conf").write_text(NO_DEVICES)
    result = companion(
        "demo", "--audio-out", tmp_path / "demo.wav", *SMALLEST, ALSA_CONFIG_PATH=tmp_path / "asound.conf"
    )
    assert result.returncode == 0, result.stderr
    assert re.search(
        r"You .*[Ss]tay close.*> follow\(\).*Right behind you.*\d+ ms.*recalls.*demo.wav", result.stdout, re.S
    )
    assert soundfile.info(tmp_path / "demo.wav").duration > 20


def test_a_missing_portaudio_says_what_to_install(tmp_path):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    result = companion("talk", PYTHONPATH=tmp_path)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "apt install libportaudio2" in result.stderr


@needs_sound
def test_a_missing_microphone_says_what_to_do(tmp_path):
    (tmp_path / "asound.conf").write_text(NO_DEVICES)
    result = companion("talk", ALSA_CONFIG_PATH=tmp_path / "asound.conf", PULSE_SERVER=f"unix:{tmp_path}/none")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "No microphone" in result.stderr


@pytest.fixture
def pulse(tmp_path):
    """The environment of a private sound server, whose microphone is whatever is played to the sink `room`."""
    (tmp_path / "asound.conf").write_text("pcm.!default pulse\npcm.pulse.type pulse\n")
    env = os.environ | {"ALSA_CONFIG_PATH": f"{tmp_path}/asound.conf", "PULSE_SERVER": f"unix:{tmp_path}/s"}
    env |= {"PULSE_SOURCE": "room.monitor", "PULSE_SINK": "headphones"}
    script = [f"load-module module-null-sink sink_name={name} norewinds=1" for name in ("room", "headphones")]
    script.append(f"load-module module-native-protocol-unix auth-anonymous=1 socket={tmp_path}/s")
    (tmp_path / "server.pa").write_text("\n".join(script))
    start = ["pulseaudio", "-nF", tmp_path / "server.pa", "--exit-idle-time=-1", "--use-pid-file=no"]
    alone = {"HOME": str(tmp_path), "XDG_RUNTIME_DIR": str(tmp_path), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    with subprocess.Popen(start, env=env | alone) as server:
        while subprocess.run(["pactl", "info"], env=env, capture_output=True).returncode:
            assert server.poll() is None
            time.sleep(0.1)
        yield env
        server.kill()


@needs_sound
def test_talk_answers_speech_and_typing_through_sound_devices_and_ends_on_ctrl_c(pulse, order, tmp_path):
    feed = write_feed(tmp_path / "feed.jsonl", {"t": 0, "state": {"torches": 7}})
    start = command("talk", "--feed", feed, "--memory", tmp_path, "--port", 0, *SMALLEST)
    record = ["parec", "--device=headphones.monitor", "--latency-msec=50", "--file-format=wav", tmp_path / "heard.wav"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}

    def output_until(text):
        rows = []
        while text not in (row := talk.stdout.readline()):
            assert row, "".join(rows)
            rows.append(row)
        return "".join(rows)

    with (
        subprocess.Popen(start, env=pulse, text=True, **pipes) as talk,
        subprocess.Popen(record, env=pulse) as recorder,
    ):
        watchdog = threading.Timer(240, talk.kill)
        watchdog.start()
        try:
            output_until("is ready")
            print("How many torches do we have?", file=talk.stdin, flush=True)
            assert "We have 7 torches." in output_until("(turn 1")
            subprocess.run(["paplay", "--device=room", order], env=pulse, check=True)
            assert re.search(r"> follow\(\).*Right behind you", output_until("(turn 2"), re.S)
            workers = psutil.Process(talk.pid).children()
            talk.send_signal(signal.SIGINT)
            assert "Traceback" not in talk.stdout.read()
        finally:
            watchdog.cancel()
            recorder.terminate()
            talk.kill()
    assert all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in psutil.wait_procs(workers, 2)[1])
    assert np.abs(soundfile.read(tmp_path / "heard.wav")[0]).max() > 0.05
