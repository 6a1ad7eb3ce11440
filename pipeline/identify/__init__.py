"""Model files: training, enrolment and identification."""
