# Read English from 250 speakers. Downloaded (520 MB) when path is null and the folder is absent.
_target_: sidlab.stages.corpora.readers.speechocean762.Speechocean762
path: null # null is $SIDLAB_DATA/speechocean762
url: https://www.openslr.org/resources/101/speechocean762.tar.gz
sha256: null # of the archive; null accepts any
