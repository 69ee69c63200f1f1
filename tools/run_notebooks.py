"""Run the notebooks and save them with their pictures: `python -m tools.run_notebooks`."""

import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

FOLDER = Path(__file__).parent.parent / "notebooks"


def execute(notebook: nbformat.NotebookNode, folder: Path) -> nbformat.NotebookNode:
    """Run every cell in `folder`, and keep nothing that tells when or where that was."""
    metadata = dict(notebook.metadata)
    NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": str(folder)}}).execute()
    notebook.metadata = metadata
    return notebook


def main() -> None:
    for path in sorted(FOLDER.glob("*.ipynb")):
        notebook = execute(nbformat.read(path, as_version=4), FOLDER)
        text = re.sub(" at 0x[0-9a-fA-F]+>", ">", nbformat.writes(notebook))  # differs on every run
        path.write_text(text + "\n", encoding="utf-8", newline="\n")
        print(f"{path.name}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
