# Enrol on utterances 1-3 of each speaker's first session, and test on its 4-5.
defaults: [multiband, _self_]
standard: {enroll: 3, test: 2}
sessions: within
panel: 0.0
