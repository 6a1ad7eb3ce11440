"""Diagonal Gaussian mixtures: EM, UBM, MAP and MCE."""
