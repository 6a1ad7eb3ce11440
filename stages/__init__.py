"""The science: functions over arrays and frozen dataclasses, with no Hydra and no DVC."""
