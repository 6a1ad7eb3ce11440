# multiband with a quarter of the speakers left unenrolled, and tested as strangers.
defaults: [multiband, _self_]
strangers: 0.25
