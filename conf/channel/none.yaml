# The tests as they were recorded.
_target_: sidlab.stages.corruption.channels.Channel
