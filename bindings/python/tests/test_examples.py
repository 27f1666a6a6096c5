import doctest
import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

import whowins

ROOT = Path(__file__).parents[3]


def executed(notebook, folder, **options):
    NotebookClient(notebook, timeout=200, resources={"metadata": {"path": folder}}, **options).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_the_notebook_runs_and_shows_its_answers(tmp_path):
    outputs = executed(nbformat.read(ROOT / "examples/tour.ipynb", 4), tmp_path)
    shown = [output.get("data", {}) for output in outputs]
    html = "".join(data.get("text/html", "") for data in shown)
    assert "<table>" in html and "Theorem" in html and any("image/svg+xml" in data for data in shown)
    assert [output for output in outputs if output.get("name") == "stderr"] == []


def test_a_bad_cell_shows_its_message_alone(tmp_path):
    cells = ["%load_ext whowins", "%%game\nstate pile = 2\nmove take { pyle -= 1 }"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    (error,) = executed(notebook, tmp_path, allow_errors=True)
    assert len(error.traceback) == 1 and "game:3:13" in error.traceback[0]


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pages = "".join((ROOT / page).read_text("utf-8") for page in ("README.md", "docs/python.md"))
    examples = "\n".join([whowins.__doc__, *re.findall(r"```pycon\n(.*?)```", pages, re.DOTALL)])
    test = doctest.DocTestParser().get_doctest(examples, {}, "the manual", None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted > 20 and results.failed == 0
