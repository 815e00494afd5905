from dataclasses import asdict, fields

import pytest

from mwealign.settings.stages import AlignSettings, TokenizeSettings, TrainSettings


@pytest.mark.parametrize("preset", [None, "paper"])
@pytest.mark.parametrize(
    ("settings", "option"),
    [
        (TrainSettings, {"model": "cbow"}),
        (TrainSettings, {"model": "skipgram"}),
        (TrainSettings, {"engine": "fasttext"}),
        (AlignSettings, {"method": "cca"}),
        (AlignSettings, {"method": "vecmap"}),
    ],
)
def test_an_option_changes_only_itself(settings, option, preset):
    assert asdict(settings.resolve(preset, **option)) == asdict(settings.resolve(preset)) | option


@pytest.mark.parametrize("settings", [TokenizeSettings, TrainSettings, AlignSettings])
def test_no_default_can_move_the_papers_recipe(settings):
    no_part_of_it = {"pretokenized", "segmenter", "engine", "seed", "learning_vocab"}
    assert {field.name for field in fields(settings)} - no_part_of_it == settings.PRESETS[
        "paper"
    ].keys()
