# Today's baselines without a pretrained model.
{}
