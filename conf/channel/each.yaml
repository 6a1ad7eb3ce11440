# The six conditions of experiment=channels: clean, microphone, room, telephone, noise, and the last three together.
defaults: [telephone, _self_]

_target_: sidlab.stages.corruption.channels.EachChannel
generated: null
