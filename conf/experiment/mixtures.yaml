# @package _global_
defaults: [mce, _self_]

systems: [GMM_2, GMM_4, GMM_8, GMM_16, GMM_32, GMM_64, GMM_128, GMM_256]
report:
  title: Accuracy against the number of mixtures
  layout: mixtures
  baseline: GMM_64
  introduction: "`GMM_n` is a GMM of n mixtures for each speaker, trained by EM on that speaker's enrolment speech."
