# For choosing settings: multiband with one enrolment utterance (fold, 1-5) held out as the test.
defaults: [multiband, _self_]
fold: 5
