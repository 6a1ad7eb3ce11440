"""The stages in their order, each with the stages that it reads."""

STAGES = {
    "corpus": (),
    "features": ("corpus",),
    "ubm": ("features",),
    "map": ("features", "ubm"),
    "mce": ("features", "map"),
    "corruption": ("corpus",),
    "scoring": ("features", "ubm", "map", "mce", "corruption"),
    "report": ("scoring",),
}
