# What `dvc repro` runs. Results go to results/<corpus>/<experiment>/.
experiments: [mixtures, mce, multiband, mce_cropped, robust, channels]
corpus: demo
noise: synthetic
overrides: [] # any others, such as [ubm.mixtures=64, corpus.path=speakers.csv]
