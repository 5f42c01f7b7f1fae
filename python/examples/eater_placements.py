"""Lists the places at which an eater stops a glider and is left as it was."""

from gameolife import Pattern

glider = Pattern("bo$2bo$3o!")
eater = Pattern("2o$obo$2bo$2b2o!")

print("turns    x    y")
for turns in range(4):
    for x in range(5, 15):
        for y in range(5, 15):
            placed = eater.turn(turns).shift(x, y)
            if (glider | placed)[200] == placed:
                print(f"{turns:5} {x:4} {y:4}")
