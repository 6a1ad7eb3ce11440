# Convolution with the impulse responses of microphones.
defaults: [room, _self_]

responses: microphone
