"""A transformer tagger, in the manner of MTLB-STRUCT (Taslimipoor et al., 2020)."""

ENCODER, HEAD = "encoder", "head.npy"  # its weights in an identifier's folder
