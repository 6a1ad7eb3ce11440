"""A report as a list of blocks, and the files that it becomes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sidlab.stages.reporting.escaping import to_markdown
from sidlab.stages.reporting.latex import latex
from sidlab.stages.reporting.table import Table

_NEEDS = "% Needs \\usepackage{booktabs}; names in Korean also need \\usepackage{kotex}.\n"
_PLAIN_RULES = "% Without \\usepackage{booktabs} the rules are plain.\n" + "".join(
    f"\\providecommand{{\\{rule}rule}}{{\\hline}}\n" for rule in ("top", "mid", "bottom")
)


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


def markdown_files(blocks: Sequence[Block]) -> dict[str, bytes]:
    return {"report.md": markdown(blocks).encode()} | {
        f"figures/{block.name}.{extension}": content
        for block in blocks
        if isinstance(block, Picture)
        for extension, content in block.formats.items()
    }


def latex_files(
    blocks: Sequence[Block], width_mm: float, label: str, source: str, captions: Mapping[str, str]
) -> dict[str, bytes]:
    """Each table compact for one column and in full across two, and all of them in tables.tex.

    `source` ends every caption but the user's own `captions`, since a table stands alone in a paper.
    """
    files, together, seen = {}, [], Counter[str]()
    for table in (block for block in blocks if isinstance(block, Table)):
        seen[table.name] += 1  # names that differ only in their signs give one file name
        name = table.name if seen[table.name] == 1 else f"{table.name}_{seen[table.name]}"
        tag = f"tab:{label}:{name}"
        full, compact = (
            captions.get(name, f"{caption} {source}".strip())
            for caption in (table.caption, table.compact_caption or table.caption)
        )
        files[f"tables/{name}.tex"] = latex(table, compact, tag, width_mm, True, False)
        files[f"tables/{name}_full.tex"] = latex(table, full, f"{tag}_full", 2 * width_mm, False, True)
        together.append(latex(table, full, tag, width_mm, False, False))
    files = {name: _NEEDS + text for name, text in files.items()}
    files["tables.tex"] = "\n".join([_PLAIN_RULES, *together])  # no \input, which would depend on the folder
    return {name: text.encode() for name, text in files.items()}
