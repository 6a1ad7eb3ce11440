"""The full-band front end: 18 cepstra of 33 filters."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import python_speech_features

from benchmarks.kaldi import Kaldi
from benchmarks.tables import race
from benchmarks.timing import LIBRARY, Job, Timing, at_its_best, timed, timed_job
from benchmarks.workload import FRONT_END, RATE, Workload
from sidlab.stages.runtime.parallel import thread_map
from sidlab.stages.types import Float32, Floats

_SECONDS, _EACH = 1000, 3
_WINDOW, _STEP, _SIZE = 200, 80, 256


def report(workload: Workload, kaldi: Kaldi | None) -> None:
    waveforms = workload.waveforms(_SECONDS, _EACH)
    ours = timed(lambda: thread_map(lambda samples: FRONT_END(samples, RATE).values, waveforms))
    ours = replace(ours, result=np.array(ours.result))

    def others() -> Iterator[tuple[str, Timing]]:
        peers = {"python_speech_features": _speech_features}
        if find_spec("librosa"):
            peers["librosa"] = _librosa()
        for name, peer in peers.items():
            job = Job(peer, waveforms, list)
            yield f"{name}, as it comes", timed_job(job, LIBRARY)
            yield f"{name}, at its best", at_its_best([job])
        if kaldi:
            # Its filters' corners are not rounded to bins, so its cepstra can only resemble ours.
            theirs = kaldi.mfcc(waveforms, RATE)
            likeness = np.corrcoef(theirs.result.ravel(), ours.result[:, :-1].ravel())[0, 1]
            assert likeness > 0.8, f"Kaldi's cepstra correlate with ours by only {likeness}"
            yield f"Kaldi (its own filters; correlation {likeness:.2f})", replace(theirs, result=None)

    race(f"MFCC of {len(waveforms)} utterances of {_EACH} s at 8 kHz", ours, others(), tolerance=1e-2)


def _speech_features(samples: Float32) -> Floats:
    options = {"numcep": 19, "nfilt": 33, "nfft": _SIZE, "ceplifter": 0, "appendEnergy": False}
    return python_speech_features.mfcc(samples, RATE, winfunc=np.hamming, **options)[:, 1:]


def _librosa() -> Callable[[Float32], Floats]:
    """With our window and filters, made once, which is also faster than its own."""
    import librosa

    window = np.pad(np.hamming(_WINDOW) / np.sqrt(_SIZE), (0, _SIZE - _WINDOW)).astype(np.float32)
    filters = FRONT_END.filter_bank(RATE).T

    def mfcc(samples: Float32) -> Floats:
        signal = np.zeros(len(samples) + (_WINDOW - len(samples)) % _STEP + _SIZE - _WINDOW, np.float32)
        signal[: len(samples)] = samples
        signal[1 : len(samples)] -= 0.97 * samples[:-1]
        spectra = librosa.stft(signal, n_fft=_SIZE, hop_length=_STEP, window=window, center=False)
        logs = np.log(np.maximum(filters @ np.abs(spectra) ** 2, np.finfo(float).eps, dtype=np.float32))
        return librosa.feature.mfcc(S=logs, n_mfcc=19)[1:].T

    return mfcc
