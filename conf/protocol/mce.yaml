# The MCE paper: 50 speakers enrol on 1-2, refine on 1-4, validate on 5-10 and are tested on 11-20.
defaults: [multiband, _self_]
standard: {enroll: 2, refine: 2, validate: 6, test: 10}
speakers: 50
panel: 0.0
