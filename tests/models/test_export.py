import json
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest
from sentence_transformers import SentenceTransformer

from hub_card.dataset.files import read_table
from tests.models.processes import OLD_TRANSFORMERS, SENTENCES, environment, installed, python
from xlsim_st.cli import main
from xlsim_st.models.loading import load
from xlsim_st.runtime.torch_encoder import TorchEncoder

OLD_USER = """
import json, sys
import sentence_transformers, transformers
sentences, *folders = sys.argv[1:]
models = [sentence_transformers.SentenceTransformer(folder, device="cpu") for folder in folders]
vectors = [model.encode(json.loads(sentences)).tolist() for model in models]
print(json.dumps([sentence_transformers.__version__, transformers.__version__, vectors]))
"""


def export(folder, *options):
    assert main(["export", str(folder), *map(str, options)]) == 0
    return folder


@pytest.fixture
def remote_code_cache(tmp_path, monkeypatch):
    def forget():
        for name in [name for name in sys.modules if name.startswith("transformers_modules")]:
            del sys.modules[name]

    monkeypatch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path / "modules"))
    monkeypatch.syspath_prepend(tmp_path / "modules")
    forget()
    yield
    forget()


def test_every_way_of_typing_gives_the_clean_vector(stock):
    rows = read_table(Path(__file__).parents[1] / "cases" / "spellings.tsv")
    rows = [row for row in rows if row["kind"] not in ("latin", "cyrillic")]
    model = SentenceTransformer(stock)
    typed, clean = (model.encode([row[column] for row in rows]) for column in ("typed", "means"))
    np.testing.assert_allclose(typed, clean, atol=1e-5)
    assert not any("[UNK]" in model.tokenizer.tokenize(row["means"]) for row in rows)


def test_conversion_to_plugin_and_back_keeps_vectors_and_thresholds(tmp_path, vectors):
    plugin = export(tmp_path / "plugin", "--format", "plugin")
    again = export(tmp_path / "again", "--model", plugin)
    for folder, third in ((plugin, "Whitening"), (again, "Dense")):
        encoder = TorchEncoder.open(folder)
        assert type(encoder.model[2]).__name__ == third
        np.testing.assert_allclose(encoder(SENTENCES), vectors, atol=1e-4)
        with warnings.catch_warnings(action="error"):
            assert encoder.calibration.match == 0.71


@pytest.mark.parametrize("name", ["base", "features"])
def test_a_plugin_export_loads_again_after_its_user_saves_it(name, tmp_path, remote_code_cache):
    sentences = SENTENCES[1:3]
    expected = load(name).encode(sentences)
    folder = export(tmp_path / f"{name}_plugin", "--model", name, "--format", "plugin")
    for copy in ("first", "second"):
        model = SentenceTransformer(str(folder), trust_remote_code=True)
        assert type(model[2]).__module__.startswith("transformers_modules.")
        np.testing.assert_allclose(model.encode(sentences), expected, atol=1e-4)
        model.save(str(folder := tmp_path / f"{name}_{copy}"), create_model_card=False)
    np.testing.assert_allclose(load(folder).encode(sentences), expected, atol=1e-4)


def test_loading_a_plugin_folder_runs_none_of_its_code_and_keeps_its_prompt(tmp_path):
    folder = export(tmp_path / "plugin", "--format", "plugin")
    for file in folder.glob("*.py"):
        file.unlink()
    settings = {"prompts": {"query": "茶"}, "default_prompt_name": "query"}
    (folder / "config_sentence_transformers.json").write_text(json.dumps(settings))
    np.testing.assert_allclose(load(folder).encode("好"), load("base").encode("茶好"), atol=1e-4)


def test_a_refused_export_writes_nothing(tmp_path, stock, capsys):
    assert main(["export", str(tmp_path / "out"), "--model", "features", "--format", "stock"]) == 2
    assert "use --format plugin" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
    assert main(["export", stock]) == 2
    assert "not an empty folder" in capsys.readouterr().err


def test_an_export_can_be_handed_to_another_user(stock, deltas):
    files = [path for path in Path(stock).rglob("*") if path.is_file()]
    assert len({path.stat().st_mode for path in files}) == 1
    assert not [path for path in files if deltas.name.encode() in path.read_bytes()]


@pytest.mark.old_versions
@pytest.mark.parametrize("version", ["3.4.1", "5.1.2"])
def test_stock_exports_load_under_older_libraries(version, stock, vectors, tmp_path, pytestconfig):
    path = [
        installed(requirement, pytestconfig)
        for requirement in (f"sentence-transformers=={version}", *OLD_TRANSFORMERS)
    ]
    converted = export(tmp_path / "stock", "--model", export(tmp_path / "plugin", "--format", "plugin"))
    env = environment(tmp_path, without=["xlsim_st", "datasets", "accelerate"], path=path)
    output = python("-c", OLD_USER, json.dumps(SENTENCES), stock, converted, env=env, cwd=tmp_path)
    library, transformers, found = json.loads(output)
    assert (library, transformers[0]) == (version, "4")
    np.testing.assert_allclose(found, [vectors, vectors], atol=1e-4)
