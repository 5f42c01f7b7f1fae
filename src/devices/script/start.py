"""What the window has Python run first. Even an old Python must be able to read it."""

import sys

# `python -c` looks for modules in the working folder, whose files the user has not picked to run.
sys.path = [folder for folder in sys.path if folder]

try:
    from gameolife.golly._window import main
except ImportError:
    import json

    greeting = {"type": "no_package", "python": sys.executable, "is_too_old": sys.version_info < (3, 10)}
    print(json.dumps(greeting))
else:
    main()
