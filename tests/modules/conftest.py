import pytest

from training.tiny import tiny_backbone


@pytest.fixture(scope="session")
def backbone(tmp_path_factory):
    return str(tiny_backbone(tmp_path_factory.mktemp("backbone")))


@pytest.fixture
def sentences():
    return [
        "我喜欢猫",
        "مەن مۈشۈكنى ياخشى كۆرىمەن",
        "今天没有雨，我们都去看山上的花。",
        "بۈگۈن يامغۇر ياغمىدى",
        "水",
        "",
    ]
