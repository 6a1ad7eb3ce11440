# What `dvc repro` runs. Results go to results/<corpus>/<experiment>/.
experiments: [mine]
corpus: demo
noise: synthetic
overrides: [] # any others, such as [ubm.mixtures=64, corpus.path=speakers.csv]
