"""Hydra's part: overrides and YAML files become one config."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import yaml
from hydra import version
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.core_plugins.file_config_source import FileConfigSource
from hydra._internal.sources_registry import SourcesRegistry
from hydra._internal.utils import create_config_search_path
from hydra.core.config_search_path import ConfigSearchPath
from hydra.core.override_parser.types import Quote, QuotedString
from hydra.errors import HydraException, OverrideParseException
from hydra.plugins.config_source import ConfigResult
from hydra.types import RunMode
from omegaconf import DictConfig
from omegaconf.errors import OmegaConfBaseException

import sidlab.conf
from sidlab.pipeline.config.spelling import suggestion
from sidlab.stages.errors import SidlabError

Overrides = str | Sequence[str]

PRIMARY = "sidlab"
BUILT_IN = Path(sidlab.conf.__file__).parent
_PATH_KEY = re.compile(r"\+*(output|protocol\.(background|enrolment)|[\w.]+\.(path|root|dir))")
_PACKAGE_LINE = re.compile(r"(?:[ \t]*(?:#.*|%.*|---.*)?\n)*?[ \t]*#[ \t]*@package[ \t]+(\S+)")


class _WorkspaceFiles(FileConfigSource):
    """Hydra misses `# @package` below a byte-order mark, a `---` or another comment."""

    @staticmethod
    def scheme() -> str:
        return "workspace"

    def load_config(self, config_path: str) -> ConfigResult:
        result = super().load_config(config_path)
        text = Path(self.path, self._normalize_file_name(config_path)).read_text("utf-8-sig")
        if line := _PACKAGE_LINE.match(text):
            result.header["package"] = line[1]
        return result


def listed(overrides: Overrides) -> list[str]:
    return [overrides] if isinstance(overrides, str) else list(overrides)


def top_key(override: str) -> str:
    return re.split(r"[.=/@]", override.lstrip("+~"))[0]


def search_path() -> ConfigSearchPath:
    """A workspace's own conf/ comes before the built-in one."""
    version.setbase("1.3")
    path = create_config_search_path(str(BUILT_IN))
    if Path("conf").is_dir():
        SourcesRegistry.instance().register(_WorkspaceFiles)
        path.prepend("workspace", f"{_WorkspaceFiles.scheme()}://{Path('conf').resolve()}", anchor="main")
    return path


def compose(overrides: Sequence[str]) -> DictConfig:
    with explained():
        loader = ConfigLoaderImpl(search_path())
        return loader.load_configuration(
            PRIMARY, list(map(for_hydra, with_experiment(overrides))), RunMode.RUN
        )


def with_experiment(overrides: Sequence[str]) -> list[str]:
    """The default experiment's title, systems and noises are those of identification."""
    if "protocol=trials" in overrides and "experiment" not in map(top_key, overrides):
        return ["experiment=verification", *overrides]
    return list(overrides)


def for_hydra(override: str, sweep: bool = False) -> str:
    """Quote a path, so that its spaces, letters and signs stay text."""
    key, equals, value = override.partition("=")
    if key == "system":
        return f"systems={value}"
    if equals and value == "null" and (BUILT_IN / key).is_dir():
        remedy = "For clean speech alone, write 'noise.snr=[]'." if key == "noise" else "Name one."
        raise SidlabError(f"{key} cannot be null. {remedy}")
    if key == "hydra.run.dir":
        raise SidlabError("Write output=DIR in place of hydra.run.dir.")
    if not equals or not _PATH_KEY.fullmatch(key) or value == "null":
        return override
    if Path(value).expanduser().exists():
        return f"{key}={quoted(value)}"
    if value.startswith(("'", '"', "${")):
        return override
    paths = value.split(",") if sweep and key != "output" else [value]
    return f"{key}={','.join(path if path == 'null' else quoted(path) for path in paths)}"


def quoted(text: str) -> str:
    return QuotedString(re.sub(r"(\\*)\$\{", r"\1\1\\${", text), Quote.single).with_quotes()


@contextmanager
def explained() -> Iterator[None]:
    """Hydra's and OmegaConf's complaints, as errors for users."""
    try:
        yield
    except OverrideParseException as error:
        raise SidlabError(
            f"Cannot read the override {error.override}. Write key=value, and put a value with spaces or "
            """signs in two pairs of quotes: "key='a value'"."""
        ) from error
    except (HydraException, OmegaConfBaseException, yaml.YAMLError, UnicodeError) as error:
        message = str(error).split("\nConfig search path:")[0].strip()
        if (key := re.match(r"Could not override '([^']+)'\.\nTo append", message)) and error.__cause__:
            raise SidlabError(_unknown_key(key[1], error.__cause__)) from error
        message = message.replace("add --multirun to your command line", "use sidlab run -m")
        raise SidlabError(f"Cannot read the config: {message}") from error


def _unknown_key(key: str, cause: BaseException) -> str:
    node = getattr(cause, "parent_node", None)
    choices = [str(name) for name in node if name != "_target_"] if isinstance(node, DictConfig) else []
    remedy = suggestion(str(getattr(cause, "key", key)), choices)
    if key.endswith(".path"):
        remedy = "Choose a source that reads files too, as in corpus=folder or noise=recorded."
    return (
        f"The config has no key {key}. {remedy} To set a key that no YAML file spells out, write +{key}=..."
    )
