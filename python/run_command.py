"""What the program `theriac` becomes for a plugin in Python. The package beside this file is the one of its own build."""
import sys

from theriac._command import main

sys.exit(main(sys.argv[1:]))
