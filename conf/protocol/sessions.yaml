# Enrol on 5 utterances of each speaker's first session, and test on 5 of every other session.
defaults: [multiband, _self_]
sessions: across
enroll_seconds: 6
test_seconds: 3
panel: 0.0
