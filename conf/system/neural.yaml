# Systems on a pretrained network.
{}
