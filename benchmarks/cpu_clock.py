"""Import this before the engine, so that its backstops count CPU time and not the wall's.

A seed then repeats a game on a busy machine too.
"""

import time

time.perf_counter = time.process_time
