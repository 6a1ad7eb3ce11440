"""Diagonal Gaussian mixtures: EM, UBM, MAP, MCE, Baum-Welch statistics and likelihood scoring."""
