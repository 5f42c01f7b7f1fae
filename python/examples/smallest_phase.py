"""A Golly script that advances the pattern to the generation at which it has the fewest cells."""

import golly as g

if g.empty():
    g.exit("There is no pattern.")
limit = int(g.getstring("How many generations to look at?", "100"))

populations = []
for _ in range(limit):
    populations.append(int(g.getpop()))
    g.run(1)

g.reset()
g.run(populations.index(min(populations)))
g.fit()
g.show(f"Generation {g.getgen()} has {g.getpop()} cells.")
