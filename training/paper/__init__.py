"""The experiments of Wang et al. (2022), DOI 10.1109/ACCESS.2022.3159692. See docs/paper.md."""
