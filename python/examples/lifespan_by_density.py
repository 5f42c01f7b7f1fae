"""Shows how long random 16 x 16 soups live, for each density."""

import numpy
from gameolife import Pattern

random = numpy.random.default_rng(seed=1)

print("density  median lifespan")
for density in numpy.linspace(0.1, 0.9, 9):
    soups = random.random((50, 16, 16)) < density
    lifespans = [Pattern.from_numpy(soup).census().lifespan for soup in soups]
    print(f"{density:7.1f} {numpy.median(lifespans):16.0f}")
