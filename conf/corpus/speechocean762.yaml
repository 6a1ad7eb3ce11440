# Read English from 250 speakers. Downloaded (520 MB) when path is null and the folder is absent.
_target_: sidlab.stages.corpora.readers.speechocean762.Speechocean762
path: null # null is $SIDLAB_DATA/speechocean762
url: null # null is OpenSLR's archive, whose sum is known
sha256: null # of the archive at another url; null accepts any
