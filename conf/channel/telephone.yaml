# A mobile telephone call.
defaults: [none, _self_]

rate: 8000
band_hz: [300, 3400]
codec: gsm # or mulaw, g721, g722, opus, mp3, aac, null
bit_rate: null # in bits a second, for opus, mp3 and aac; null is 16000
