# Convolution with the impulse responses of rooms.
defaults: [none, _self_]

responses: room
path: null # a folder of audio or MATLAB files; null downloads measured responses
generated: null # true or false; null generates responses for a synthetic corpus only
