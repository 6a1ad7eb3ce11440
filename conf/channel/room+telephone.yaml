# A room, then any noise, then the telephone.
defaults: [room, telephone]
