"""The proof that the first player wins Qubic: a prover and an independent verifier."""
