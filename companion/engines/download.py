"""Fetching one file from a publisher's Hugging Face repository."""

from pathlib import Path

from huggingface_hub import get_hf_file_metadata, hf_hub_url
from huggingface_hub.file_download import http_get
from huggingface_hub.utils._headers import build_hf_headers


def download(repository: str, revision: str, name: str, folder: Path) -> None:
    """Put the file in `folder`, going on from where an earlier run stopped.

    `hf_hub_download` would discard a partial file when its process ends, and the largest here is 3.4 GB.
    """
    target = folder / Path(name).name
    if target.exists():
        return
    url = hf_hub_url(repository, name, revision=revision)
    size = get_hf_file_metadata(url, token=False).size
    folder.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    with partial.open("ab") as file:
        headers = build_hf_headers(token=False)
        http_get(
            url, file, resume_size=file.tell(), headers=headers, expected_size=size, displayed_filename=target.name
        )
    partial.replace(target)
