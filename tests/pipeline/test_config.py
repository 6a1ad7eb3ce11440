"""Every shipped config builds, and a bad one is refused before any work."""

from pathlib import Path

import pytest
import yaml

from sidlab.pipeline.config.composition import BUILT_IN, compose
from sidlab.pipeline.config.experiment import Experiment
from sidlab.pipeline.config.fingerprint import fingerprint
from sidlab.pipeline.config.parts import Parts, spelt_out
from sidlab.pipeline.config.resolution import resolve
from sidlab.stages.system import AnySystem

CHOICES = sorted(f"{path.parent.name}={path.stem}" for path in BUILT_IN.glob("*/*.yaml"))


def build(*overrides):
    return Experiment.of(resolve(compose(overrides), overrides))


@pytest.mark.parametrize("choice", [choice for choice in CHOICES if not choice.startswith("system=")])
def test_every_choice_builds_and_its_systems_survive_being_written_down(choice, tiny_network):
    network = f"system.CAMPP.extractor.path={tiny_network}"
    experiment = build(choice, network, *([] if choice.startswith("experiment") else ["systems=FULL"]))
    assert experiment.systems
    for system in experiment.systems.values():
        assert fingerprint(Parts().build(spelt_out(system), "system", AnySystem)) == fingerprint(system)


def test_the_papers_systems_are_as_published():
    systems = build().systems
    shapes = {
        name: (s.front_end.filters, s.front_end.bands, s.front_end.cepstra)
        for name, s in systems.items()
        if name != "LR_3"
    }
    assert [shapes[name] for name in ("FULL", "CFR_2", "CFR_3", "CFR_4")] == [
        (33, 1, 18),
        (32, 2, 9),
        (33, 3, 6),
        (32, 4, 4),
    ]
    assert systems["FRS_3"].front_end is systems["CFR_3"].front_end is systems["CFR+RFS"].front_end
    assert systems["FRS+RSS"].scorer is systems["FRS_3"].scorer
    assert systems["FRS_3"].scorer.bands == "separate"
    assert (systems["FULL+RFS"].reliability.cells, systems["FRS+RSS"].reliability.cells) == (
        "frames",
        "bands",
    )
    assert [member.front_end.only_band for member in systems["LR_3"].members] == [1, 2, 3]
    mce = build("experiment=mce").systems
    assert (mce["MAP"].ubm.mixtures, mce["MAP"].front_end.deltas, mce["MAP_2X"].enroll_roles) == (
        64,
        2,
        ("refine",),
    )


def test_equal_settings_are_one_part():
    one, other, third = (
        build("systems=FULL", f"map.relevance={r}").systems["FULL"] for r in ("10", "10.0", "11")
    )
    assert fingerprint(one) == fingerprint(other) != fingerprint(third)


def test_the_resolved_config_holds_what_has_an_effect(sidlab):
    config = yaml.safe_load(sidlab("run", "--config", "system=FULL", "ubm.mixtures=7").out)
    assert config["ubm"]["mixtures"] == config["system"]["FULL"]["ubm"]["mixtures"] == 7
    assert list(config["system"]) == ["FULL"]
    assert "mce" not in config
    assert "setting ubm changes nothing" in sidlab("run", "--config", "system=ROBUST", "ubm.mixtures=7").err


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("ubm.mixture=8", "no key ubm.mixture. Did you mean mixtures?"),
        ("+ubm.mixture=8", "ubm.mixture is no setting of Ubm. Did you mean mixtures?"),
        ("+sead=1", "Did you mean seed?"),
        ("+audio.rat=1", "Did you mean rate?"),
        ("ubm.mixtures=0", "ubm.mixtures cannot be 0: it should be greater than or equal to 1"),
        ("ubm.mixtures=2.5", "ubm.mixtures cannot be 2.5"),
        ("ubm.mixtures=true", "ubm.mixtures cannot be True"),
        ("ubm.mixtures=1000000000", "less than or equal to"),
        ("ubm.mixtures=4,8", "sidlab run -m"),
        ("ubm=3", "must be a part"),
        ("map.relevance=nan", "map.relevance cannot be nan"),
        ("noise.snr=loud", "noise.snr cannot be ['loud']"),
        ("noise.schedule=all", "'rotate' or 'grid'"),
        ("noise=recorded", "Set noise.path"),
        ("channel=rom", "room+telephone"),
        ("channel=null", "channel cannot be null"),
        ("+channel.bit_rate=8000", "bit_rate needs one of the codecs"),
        ("+channel.band_hz=[900,300]", "band_hz must rise"),
        ("+channel.codec=amr", "'gsm'"),
        ("+channel.path=rooms", "channel=room"),
        ("noise.path=x", "noise=recorded"),
        ("reliability.spectrum=power", "'energy' or 'magnitude'"),
        ("systems=[FUL]", "Did you mean FULL?"),
        ("systems=[]", "at least one"),
        ("seed=-1", "seed cannot be"),
        ("framing.window_ms=0.025", "framing.window_ms cannot be 0.025"),
        ("framing.step_ms=1e9", "less than or equal to 1000"),
        ("experiment=multibnd", "multiband"),
        ("front_end.cepstra=40", "at most 32 cepstra"),
        ("front_end.filters=120", "use fewer filters"),
        ("front_end.high_hz=6000", "half of audio.rate"),
        ("front_end._target_=absent.Thing", "cannot load absent.Thing"),
        ("ubm._target_=sidlab.stages.runtime.seeding.generator", "is not a part"),
        ("systems=[GMM]", "role validate"),
        ("report.title=é", "two pairs of quotes"),
        ("mixtures", "key=value"),
        ("mce.epochs=-5", "mce.epochs cannot be -5"),
        ("report.baseline=CFR2", "Did you mean CFR_2?"),
        ("report.ablation_of=[FULL,ROBUS]", "Did you mean ROBUST?"),
        ("audio.corpus_rate=1", "audio.corpus_rate cannot be 1"),
        ("noise=null", "noise.snr=[]"),
        ("audio=3", "audio.KEY=VALUE"),
        ("hydra.run.dir=here", "output=DIR"),
        ("seed=${nowhere}", "nowhere"),
    ],
)
def test_a_bad_override_is_refused_with_the_remedy(sidlab, override, message):
    outcome = sidlab("run", "corpus.speakers=4", override, status=1)
    assert message in outcome.err
    assert not outcome.computed
    assert not list(Path().glob("outputs/*"))


@pytest.mark.parametrize(
    "name", ["a b", "화자=1,2", "007", "it's", 'é"x', "back\\slash\\", "${x}", "[1]", "null "]
)
def test_a_path_stays_text(name):
    Path(name).mkdir()
    assert build("corpus=folder", f"corpus.path={name}", "systems=FULL").corpus.path == name


def test_a_broken_yaml_file_is_named(sidlab):
    Path("conf/experiment").mkdir(parents=True)
    Path("conf/experiment/mine.yaml").write_text("systems: [FULL\n")
    assert "mine.yaml" in sidlab("run", "experiment=mine", status=1).err
