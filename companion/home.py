"""Where models, voices and memory are kept."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    if chosen := os.environ.get("COMPANION_HOME"):
        return Path(chosen).expanduser().absolute()
    checkout = Path(__file__).parent.parent
    if (checkout / "scripts" / "bootstrap.py").exists():
        return checkout
    return platformdirs.user_data_path("companion", appauthor=False)


def cache_folder() -> Path:
    return home() / "models" / "cache"
