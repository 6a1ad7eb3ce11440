"""From overrides and YAML to checked, typed parts."""
