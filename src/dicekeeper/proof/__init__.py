"""The hash chain, the fair dice and the verifier. Pure."""
