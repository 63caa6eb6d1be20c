import pytest
from huggingface_hub import constants

from tests.models.processes import SENTENCES
from training.tiny_delta import tiny_delta
from xlsim_st.cli import main
from xlsim_st.models import shipped
from xlsim_st.models.loading import load


@pytest.fixture(scope="session")
def deltas(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deltas")
    tiny_delta(folder)
    tiny_delta(folder, prefix=True)
    return folder


@pytest.fixture(scope="module", autouse=True)
def tiny_models_offline(deltas):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shipped, "DELTAS", deltas)
        patch.setattr(constants, "HF_HUB_OFFLINE", True)
        patch.setenv("XLSIM_CACHE", str(deltas / "cache"))
        yield


@pytest.fixture(scope="module")
def vectors(tiny_models_offline):
    return load("base", "cpu").encode(SENTENCES)


@pytest.fixture(scope="module")
def stock(tiny_models_offline, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports") / "stock"
    assert main(["export", str(folder)]) == 0
    return str(folder)
