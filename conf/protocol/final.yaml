# For confirming a finished system: multiband's speakers enrol on 11-15 and are tested on 16-20.
defaults: [multiband, _self_]
block: 2
