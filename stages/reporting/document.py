"""A report as a list of blocks, and the files that it becomes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sidlab.stages.reporting.escaping import to_markdown
from sidlab.stages.reporting.table import Table

_LATEX_HEADER = r"% Needs \usepackage{graphicx}; names in Korean also need \usepackage{kotex}."


@dataclass(frozen=True)
class Picture:
    name: str
    caption: str
    formats: Mapping[str, bytes]  # by file extension

    def markdown(self) -> str:
        return f"![{self.name}](figures/{self.name}.png)\n\n{to_markdown(self.caption)}"


Block = str | Table | Picture  # a string is Markdown already


def section(title: str, blocks: Sequence[Block]) -> list[Block]:
    return [f"## {to_markdown(title)}", *blocks] if blocks else []


def bullets(lines: Sequence[str]) -> list[Block]:
    return ["\n".join(f"- {to_markdown(line)}" for line in lines)] if lines else []


def markdown(blocks: Sequence[Block]) -> str:
    return (
        "\n\n".join(block if isinstance(block, str) else block.markdown() for block in blocks if block) + "\n"
    )


def document_files(blocks: Sequence[Block]) -> dict[str, bytes]:
    tables = [block.latex() for block in blocks if isinstance(block, Table)]
    return {
        "report.md": markdown(blocks).encode(),
        "tables.tex": ("\n\n".join([_LATEX_HEADER, *tables]) + "\n").encode(),
    } | {
        f"figures/{block.name}.{extension}": content
        for block in blocks
        if isinstance(block, Picture)
        for extension, content in block.formats.items()
    }
