# A codec alone, with no telephone band.
defaults: [none, _self_]

codec: opus # or mulaw, gsm, g721, g722, mp3, aac
bit_rate: null # in bits a second, for opus, mp3 and aac; null is 16000
