"""Perfect two-player Qubic, on bitboards. Importing a module here may compile kernels."""
