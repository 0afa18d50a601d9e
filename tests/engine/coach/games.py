"""Games whose reviews are easy to get wrong. All are of Score Four."""

OUT_OF_SAFE_MOVES = (
    "1d4 1a4 1d1 1a1 1a2 1d3 2d1 3d1 4d1 2d3 3d3 2a1 3a1 4a1 2a4 1b3 2d4 2b3 3b3 1b4 1b2 2b4 "
    "2b2 3b2 3b4 1d2 1a3 2d2 2a3 3a3 2a2 4b4 4b3 3a2 3d2 4d2 4a2 3d4 4d4 1c1 1c4 2c4 4d3 2c1 "
    "3c1 4a3 4c1 1c2 2c2 3c2 4c2 1b1 1c3 2b1 2c3 3c3 3a4 4a4 3c4 4c3 4c4 4b2 3b1 4b1"
)
WIN_PASSED_UP_LATE = (
    "1a1 1d4 1d1 1a4 1b4 1b1 2b1 2b4 2a1 2a4 2d4 2d1 3a4 4a4 3b4 3a1 4a1 3d4 4d4 3b1 3d1 4d1 "
    "1c2 2c2 3c2 1d2 1c4 2d2 3d2 1c1 4c2 2c1 2c4 3c4 4c4 4b4 4d2 1a2 2a2 1a3 3c1 4c1 4b1 1d3 "
    "1c3 2c3 3c3 2d3 3d3 4c3 2a3 3a2 4a2 3a3 4a3 1b3 2b3 3b3 4d3 4b3 1b2 2b2"
)
BLOCK_THEN_FREE_REPLY = (
    "1d4 1b3 1a1 1d1 1a4 2d4 2b3 1c4 2a4 2c4 3c4 1c3 2c3 3d4 3c3 1d2 3b3 1a2 1c2 1a3 1d3 1c1 "
    "2a2 4d4 2d2 2d3 1b4 4c4 3a2 2c1 3c1 2a1 2b4 3a4 4a4 1b2 4b3 3a1 4a1 2a3 3a3"
)
BLOCK_IN_THE_ENDGAME = (
    "1a4 1d1 1a1 1d4 1d2 1a3 2d2 3d2 2d4 2d1 2a1 3a1 2a4 4a1 3d1 3a4 4d1 4a4 1a2 2a3 3a3 1c2 "
    "2c2 3c2 4a3 1c4 1c1 2c4 3c4 4c4 2c1 3c1 1d3 2a2 4c1 2d3 4d2 1b4 3a2 2b4 3b4 1b1 4b4 4a2 "
    "1b3 2b3 2b1 3b3 4b3 3d4 4d4 1b2 4c2 2b2 3b2 4b2 3d3 4d3 3b1 1c3 2c3 3c3"
)
