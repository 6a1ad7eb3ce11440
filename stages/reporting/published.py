"""The two papers' own figures, measured on their corpora."""

MCE_SOURCE = "Kim, Choi and Kwon (2006), measured on another corpus (ETRI: 50 speakers, 500 clean tests)"
ACCURACY_BY_MIXTURES = {2: 65.8, 4: 74.4, 8: 85.4, 16: 90.4, 32: 91.8, 64: 92.2, 128: 91.6, 256: 79.0}
ERRORS_OF_500 = {"GMM": 39, "MAP": 26, "MAP+MCE": 12}

MULTIBAND_SOURCE = "Kim, Ji and Kim, measured on another corpus (TIMIT in Aurora 2's noises)"
MULTIBAND_BASELINE = "FULL"
MULTIBAND_SNRS = (20.0, 15.0, 10.0, 5.0)
BASELINE_ACCURACY = (81.64, 67.10, 47.10, 28.13)
ERROR_REDUCTION = {
    "CFR_2": (-2.25, 7.18, 5.60, 0.77),
    "CFR_3": (2.18, 8.40, 5.27, 0.82),
    "CFR_4": (-0.41, 5.47, 3.57, -0.45),
    "FRS_3": (17.29, 16.11, 8.13, 1.06),
    "CFR+RFS": (4.97, 15.39, 15.19, 7.63),
    "FRS+RSS": (32.33, 37.08, 28.31, 10.66),
}
# As printed. They differ a little from the means of the rounded figures above.
MEAN_ERROR_REDUCTION = {"CFR_2": 2.82, "CFR_3": 4.15, "CFR_4": 2.04, "CFR+RFS": 10.80, "FRS+RSS": 27.10}
MULTIBAND_TABLES = {
    "recombination": (
        "Feature recombination (laid out as the published table 2)",
        ("CFR_2", "CFR_3", "CFR_4"),
    ),
    "sub_bands": ("Sub-band likelihoods (laid out as the published table 3)", ("CFR_3", "FRS_3")),
    "selection": (
        "Reliable frames and reliable sub-bands (laid out as the published table 4)",
        ("CFR+RFS", "FRS+RSS"),
    ),
}
