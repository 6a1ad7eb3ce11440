"""The stages in their order, each with the stages that it reads."""

STAGES = {
    "corpus": (),
    "features": ("corpus",),
    "ubm": ("features",),
    "map": ("features", "ubm"),
    "mce": ("features", "map"),
    "corruption": ("corpus",),
    "embeddings": ("features", "ubm", "corruption"),
    "backend": ("embeddings",),
    "scoring": ("features", "ubm", "map", "mce", "corruption", "embeddings", "backend"),
    "report": ("scoring",),
}
