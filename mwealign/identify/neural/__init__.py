"""A transformer tagger, in the manner of MTLB-STRUCT (Taslimipoor et al., 2020)."""
